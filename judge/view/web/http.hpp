// A small HTTP server on Boost.Beast, which stays inside http.cpp.
//
// One thread only reads and writes. Handlers run on other threads, and may answer later from any
// thread, so a request that waits or takes long holds up no other. The server limits the size of a
// request, the time that a connection may idle, and the number of connections.
#pragma once

#include "judge/platform/filesystem.hpp"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace agon::judge::web {

struct HttpRequest {
  std::string path;  ///< Without the leading slash; never decoded.
  std::string query;
  bool is_post = false;
  std::string body;
  std::map<std::string, std::string> headers;  ///< By their names in lower case.
  std::string peer;                            ///< The client's IP address.
  /// If a gate let a large body in, `body` is empty, and the body is in this file.
  std::shared_ptr<const fs::path> body_file;

  // These three give "" for a name that the request lacks.
  [[nodiscard]] std::string header(const std::string& name) const;
  [[nodiscard]] std::string cookie(std::string_view name) const;
  /// With its "%20" and "+" decoded.
  [[nodiscard]] std::string parameter(std::string_view name) const;
  /// A parameter that is a whole number, from 0 up.
  [[nodiscard]] std::optional<std::size_t> number(std::string_view name) const;
};

// Boost.URL cannot replace these two: it must be compiled, and cross builds have only headers.

/// `text` with every byte but letters, digits and "." written as "%XX".
std::string percent_encoded(std::string_view text);

/// The reverse. A "%" that starts no code stays as it is.
std::string percent_decoded(std::string_view coded);

/// Whether a host name or an IP address is of this machine alone.
bool is_loopback(const std::string& host);

struct HttpResponse {
  int status = 200;
  std::string body;
  std::string type = "text/plain";
  std::map<std::string, std::string> headers;
  /// Set by cacheable(), and then `body` is in gzip format.
  std::string etag;

  static HttpResponse json(std::string text) { return {200, std::move(text), "application/json"}; }
  static HttpResponse html(std::string text) { return {200, std::move(text), "text/html"}; }
  static HttpResponse attachment(std::string bytes, std::string_view name) {
    return {200,
            std::move(bytes),
            "application/octet-stream",
            {{"Content-Disposition", "attachment; filename*=UTF-8''" + percent_encoded(name)}}};
  }
  static HttpResponse redirect(const std::string& target) {
    return {.status = 303, .headers = {{"Location", target}}};
  }
  static HttpResponse not_found() { return {404, "Not found."}; }

  [[nodiscard]] std::shared_ptr<const HttpResponse> shared() && {
    return std::make_shared<const HttpResponse>(std::move(*this));
  }
  /// A compressed copy for sending many times. A client may cache it, and is then told only that it
  /// has not changed. An error stays as it is.
  [[nodiscard]] std::shared_ptr<const HttpResponse> cacheable() const;
};

using SharedResponse = std::shared_ptr<const HttpResponse>;

/// Sends the response to one client. Use it once, on any thread. If all its copies are dropped
/// unused, the connection closes.
class HttpReply {
 public:
  explicit HttpReply(std::function<void(SharedResponse)> send) : send_(std::move(send)) {}

  void operator()(SharedResponse response) const { send_(std::move(response)); }
  void operator()(HttpResponse response) const { send_(std::move(response).shared()); }

 private:
  std::function<void(SharedResponse)> send_;
};

/// Reports an unexpected error to the judge's user, and gives the answer for the client.
HttpResponse server_error(const std::exception& error);

/// Threads that take jobs in order. Its destructor drops the jobs that have not begun.
class Workers {
 public:
  explicit Workers(int threads);
  ~Workers();

  /// The job must not throw.
  void add(std::function<void()> job);

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

class HttpServer {
 public:
  /// Several calls may run at once. Each should be quick, and leave long work to other Workers.
  using Handler = std::function<void(const HttpRequest&, const HttpReply&)>;

  /// Where a body that is too large for memory may go.
  struct BodyTarget {
    /// The server holds this pointer until the request is answered or has failed.
    std::shared_ptr<const fs::path> file;
    std::uint64_t max_bytes = 0;
  };
  /// Checks a request with a large body by its headers, before the body is read. It gives a file
  /// for the body, or throws. Without a gate, all such requests are refused.
  using Gate = std::function<BodyTarget(const HttpRequest&)>;
  /// Gives the answer to what a handler or a gate has thrown. It must not throw.
  using OnError = std::function<HttpResponse(const std::exception&)>;

  /// Port 0 takes a free one. Throws InputError if the address cannot be had.
  HttpServer(const std::string& host, int port, Handler handler, Gate gate = nullptr,
             OnError on_error = server_error);
  ~HttpServer();

  /// "http://HOST:PORT/".
  [[nodiscard]] std::string address() const;

  /// Answers requests until stop() is called from another thread.
  void run();
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace agon::judge::web
