// A small HTTP server on Boost.Beast, which stays inside http.cpp. It limits the size of a request,
// the time that a connection may idle, and the number of connections.
#pragma once

#include <functional>
#include <memory>
#include <string>

namespace agon::judge::web {

struct HttpRequest {
  std::string path;  ///< Without the leading slash; never decoded.
  std::string query;
  bool is_post = false;
  std::string body;

  /// The N of the query "from=N", or 0.
  [[nodiscard]] std::size_t from() const;
};

struct HttpResponse {
  int status = 200;
  std::string body;
  std::string type = "text/plain";

  static HttpResponse json(std::string text) { return {200, std::move(text), "application/json"}; }
  static HttpResponse html(std::string text) { return {200, std::move(text), "text/html"}; }
  static HttpResponse not_found() { return {404, "Not found."}; }
};

class HttpServer {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  /// Port 0 takes a free one. Throws InputError if the address cannot be had.
  HttpServer(const std::string& host, int port, Handler handler);
  ~HttpServer();

  /// "http://HOST:PORT/".
  [[nodiscard]] std::string address() const;

  /// Answers requests, one at a time, until stop() is called from another thread.
  void run();
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace agon::judge::web
