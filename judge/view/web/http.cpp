#include "judge/platform/asio.hpp"
#include "judge/platform/gzip.hpp"
#include "judge/view/web/http.hpp"

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <fmt/chrono.h>

#include <list>

namespace agon::judge::web {
namespace {

namespace http = boost::beast::http;
using asio::ip::tcp;

constexpr std::size_t kMaxHeaderBytes = 8192;
constexpr std::size_t kMaxBodyBytes = 4096;
constexpr std::size_t kMaxConnections = 512;
constexpr int kHandlerThreads = 8;
constexpr std::chrono::seconds kIdleTime{10};
constexpr std::chrono::seconds kSendTime{120};
constexpr std::chrono::seconds kCloseTime{5};
/// An upload has kSendTime, and the time that it takes at this speed.
constexpr std::uint64_t kSlowestBytesPerSecond = 50'000;
constexpr std::size_t kUploadBufferBytes = 65536;

/// Guards against DNS rebinding: a page on another site could reach a loopback server by pointing
/// its own host name at 127.0.0.1.
bool names_loopback(std::string_view host) {
  return is_loopback(std::string(host.starts_with('[') ? host.substr(1, host.find(']') - 1)
                                                       : host.substr(0, host.find(':'))));
}

bool accepts_gzip(const HttpRequest& request) {
  const std::string codings = lower_case(request.header("accept-encoding"));
  return std::ranges::any_of(split(codings, ','), [](std::string_view coding) {
    const std::size_t weight = coding.find("q=");
    return trim(coding.substr(0, coding.find(';'))) == "gzip" &&
           (weight == std::string_view::npos ||
            parse_number<double>(trim(coding.substr(weight + 2))) > 0);
  });
}

/// A cacheable response in the form that this client needs.
SharedResponse adapted_to(const HttpRequest& request, SharedResponse response) {
  if (response->etag.empty()) {
    return response;
  }
  const bool is_known = request.header("if-none-match").find(response->etag) != std::string::npos;
  if (!is_known && accepts_gzip(request)) {
    return response;
  }
  HttpResponse plain{is_known ? 304 : response->status, is_known ? "" : gunzip(response->body),
                     response->type, response->headers};
  plain.headers["ETag"] = response->etag;
  return std::move(plain).shared();
}

/// What the connections of one server share.
struct Service {
  HttpServer::Handler handler;
  HttpServer::Gate gate;
  HttpServer::OnError on_error;
  bool is_loopback = false;
  /// Replies share it, because a connection must not outlive it.
  std::shared_ptr<asio::io_context> io = std::make_shared<asio::io_context>(1);
  Workers handlers{kHandlerThreads};
};

/// Its functions run on the server's own thread.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, Service& service)
      : stream_(std::move(socket)), service_(&service) {}

  void read() {
    idle_since_ = Clock::now();
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(UINT64_MAX);
    is_head_ = false;
    stream_.expires_after(kIdleTime);
    http::async_read_header(stream_, buffer_, *parser_,
                            [self = shared_from_this()](error_code error, std::size_t /*size*/) {
                              if (!self->has_failed(error)) {
                                self->on_header();
                              }
                            });
  }

  /// A connection that is being answered counts as the least idle.
  [[nodiscard]] Instant idle_since() const { return idle_since_; }
  void close() { stream_.close(); }

 private:
  /// If reading has failed, it tells the client why, where that can help.
  bool has_failed(error_code error) {
    if (error == http::error::header_limit || error == http::error::body_limit) {
      refuse(error == http::error::body_limit ? 413 : 431, "The request is too large.");
    } else if (error == boost::system::errc::no_space_on_device) {
      refuse(507, "The disk is full.");
    } else if (error && error != http::error::end_of_stream &&
               error.category() == make_error_code(http::error::bad_method).category()) {
      refuse(400, fmt::format("This is not a valid HTTP request: {}.", error.message()));
    }
    return error.failed();
  }

  void on_header() {
    const auto& message = parser_->get();
    const std::string target(message.target());
    const bool is_post = message.method() == http::verb::post;
    is_head_ = message.method() == http::verb::head;
    keep_alive_ = parser_->keep_alive();
    if (!is_post && !is_head_ && message.method() != http::verb::get) {
      refuse(message.method() == http::verb::options ? 200 : 405, "Send GET, HEAD or POST.",
             {{"Allow", "GET, HEAD, POST, OPTIONS"}});
      return;
    }
    if (!target.starts_with('/') ||
        (message.version() >= 11 && message.count(http::field::host) != 1)) {
      refuse(400, "Send a path, and one Host header.");
      return;
    }
    has_credentials_ =
        message.count(http::field::cookie) + message.count(http::field::authorization) > 0;
    if (service_->is_loopback && !names_loopback(std::string(message[http::field::host]))) {
      refuse(403, "This server answers only to a loopback address.");
      return;
    }
    const std::size_t mark = target.find('?');
    const auto request = std::make_shared<HttpRequest>(
        HttpRequest{target.substr(0, mark).substr(1),
                    mark == std::string::npos ? "" : target.substr(mark + 1), is_post});
    error_code gone;
    request->peer = stream_.socket().remote_endpoint(gone).address().to_string();
    for (const auto& field : message) {
      request->headers[lower_case(std::string(field.name_string()))] = std::string(field.value());
    }
    const bool is_large = parser_->content_length().value_or(0) > kMaxBodyBytes;
    if (service_->gate && (is_large || parser_->chunked())) {
      ask_gate(request);
    } else if (is_large) {
      refuse(413, "The request is too large.");
    } else {
      parser_->body_limit(kMaxBodyBytes);
      read_body(*parser_, request,
                [this, request] { request->body = std::move(parser_->get().body()); });
    }
  }

  void ask_gate(const std::shared_ptr<HttpRequest>& request) {
    idle_since_ = Instant::max();
    service_->handlers.add([io = service_->io, self = shared_from_this(), request] {
      try {
        const HttpServer::BodyTarget target = self->service_->gate(*request);
        asio::post(*io, [self, request, target] { self->read_upload(request, target); });
      } catch (const std::exception& error) {
        const HttpResponse refusal = self->service_->on_error(error);
        asio::post(*io, [self, refusal] { self->refuse(refusal.status, refusal.body); });
      }
    });
  }

  void read_upload(const std::shared_ptr<HttpRequest>& request,
                   const HttpServer::BodyTarget& target) {
    const std::uint64_t bytes = parser_->content_length().value_or(target.max_bytes);
    request->body_file = target.file;
    upload_.emplace(std::move(*parser_));
    upload_->body_limit(target.max_bytes);
    error_code error;
    upload_->get().body().open(target.file->c_str(), boost::beast::file_mode::write, error);
    if (!has_failed(bytes > target.max_bytes ? http::error::body_limit : error)) {
      buffer_.reserve(kUploadBufferBytes);
      stream_.expires_after(kSendTime + std::chrono::seconds(bytes / kSlowestBytesPerSecond));
      read_body(*upload_, request, [this] { upload_.reset(); });
    }
  }

  /// Reads the rest of the request, calls `take_body`, and hands the request to the handler.
  template <class Parser>
  void read_body(Parser& parser, const std::shared_ptr<HttpRequest>& request,
                 const std::function<void()>& take_body) {
    const auto on_body = [self = shared_from_this(), request, take_body](error_code error,
                                                                         std::size_t /*size*/) {
      if (!self->has_failed(error)) {
        take_body();
        self->dispatch(request);
      }
    };
    if (parser.is_done()) {
      on_body({}, 0);
      return;
    }
    if (lower_case(request->header("expect")) == "100-continue") {
      // It must not block this thread. If the bytes do not fit, the client goes on after a pause.
      error_code ignored;
      ignored = stream_.socket().non_blocking(true, ignored);
      stream_.socket().write_some(asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")),
                                  ignored);
    }
    http::async_read(stream_, buffer_, parser, on_body);
  }

  void dispatch(const std::shared_ptr<const HttpRequest>& request) {
    idle_since_ = Instant::max();
    service_->handlers.add([service = service_, request, reply = reply_to(request)] {
      try {
        service->handler(*request, reply);
      } catch (const std::exception& error) {
        reply(service->on_error(error));
      }
    });
  }

  HttpReply reply_to(const std::shared_ptr<const HttpRequest>& request) {
    const std::pair owners{service_->io, shared_from_this()};
    return HttpReply([owners, request](SharedResponse response) {
      response = adapted_to(*request, std::move(response));
      asio::post(*owners.first, [self = owners.second, response] { self->send(response); });
    });
  }

  void refuse(int status, std::string why, std::map<std::string, std::string> headers = {}) {
    idle_since_ = Instant::max();
    keep_alive_ = false;
    send(HttpResponse{status, std::move(why), "text/plain", std::move(headers)}.shared());
  }

  void send(const SharedResponse& answer) {
    response_ = {static_cast<http::status>(answer->status), 11};
    response_.body() = {answer->body.data(), answer->body.size()};
    response_.set(http::field::content_type, answer->type + "; charset=utf-8");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set(http::field::date,
                  fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr))));
    if (answer->status == 401) {
      response_.set(http::field::www_authenticate, "Bearer");
    }
    for (const auto& [name, value] : answer->headers) {
      response_.set(name, value);
    }
    if (!answer->etag.empty()) {
      response_.set(http::field::etag, answer->etag);
      response_.set(http::field::content_encoding, "gzip");
    }
    // "no-cache" lets a client cache the answer, and makes it ask whether that is still right. But
    // the Back button does not ask, so nothing may be cached that needed a sign-in.
    const bool is_asset = answer->type == "text/css" || answer->type == "text/javascript";
    response_.set(http::field::cache_control,
                  response_.count(http::field::etag) > 0 && (is_asset || !has_credentials_)
                      ? "no-cache"
                      : "no-store");
    response_.set(http::field::vary, "Accept-Encoding");
    response_.keep_alive(keep_alive_);
    if (answer->status != 304) {
      response_.prepare_payload();
    }
    if (is_head_) {
      response_.body() = {};
    }
    stream_.expires_after(kSendTime);
    http::async_write(stream_, response_,
                      [self = shared_from_this(), answer](error_code error, std::size_t /*size*/) {
                        if (!error && self->keep_alive_) {
                          self->read();
                        } else if (!error) {
                          self->idle_since_ = Clock::now();
                          error =
                              self->stream_.socket().shutdown(tcp::socket::shutdown_send, error);
                          self->drain();
                        }
                      });
  }

  /// Closing a socket that has unread bytes resets it, and the client may then lose the answer. So
  /// this reads on while a refused upload is still coming.
  void drain() {
    stream_.expires_after(kCloseTime);
    stream_.async_read_some(buffer_.prepare(kMaxBodyBytes),
                            [self = shared_from_this()](error_code error, std::size_t /*size*/) {
                              if (!error && Clock::now() - self->idle_since_ < kSendTime) {
                                self->drain();
                              }
                            });
  }

  boost::beast::tcp_stream stream_;
  Service* service_;
  Instant idle_since_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  std::optional<http::request_parser<http::file_body>> upload_;
  bool is_head_ = false;
  bool keep_alive_ = false;
  http::response<http::span_body<const char>> response_;
  bool has_credentials_ = false;  ///< Of the request that is being answered.
};

}  // namespace

struct Workers::Pool : asio::thread_pool {
  using asio::thread_pool::thread_pool;
};

Workers::Workers(int threads) : pool_(std::make_unique<Pool>(threads)) {}
Workers::~Workers() = default;

void Workers::add(std::function<void()> job) { asio::post(pool_->get_executor(), std::move(job)); }

struct HttpServer::State {
  Service service;
  std::string address;
  tcp::acceptor acceptor{*service.io};
  asio::steady_timer pause{*service.io};
  std::list<std::weak_ptr<Connection>> connections;

  /// Closes the connection that has been idle longest, so that idle ones cannot keep others out.
  void close_idlest() {
    const auto idlest = std::ranges::min_element(connections, {}, [](const auto& each) {
      const auto connection = each.lock();
      return connection ? connection->idle_since() : Instant::min();
    });
    if (const auto connection = idlest->lock()) {
      connection->close();
    }
    connections.erase(idlest);
  }

  void accept() {
    acceptor.async_accept([this](error_code error, tcp::socket socket) {
      connections.remove_if([](const auto& each) { return each.expired(); });
      if (!connections.empty() && (error || connections.size() >= kMaxConnections)) {
        close_idlest();
      }
      if (error) {
        pause.expires_after(std::chrono::milliseconds(50));
        pause.async_wait([this](error_code /*error*/) { accept(); });
        return;
      }
      error = socket.set_option(tcp::no_delay(true), error);
      const auto connection = std::make_shared<Connection>(std::move(socket), service);
      connections.push_back(connection);
      connection->read();
      accept();
    });
  }
};

HttpServer::HttpServer(const std::string& host, int port, Handler handler, Gate gate,
                       OnError on_error)
    : state_(std::make_unique<State>()) {
  state_->acceptor = listen_tcp(*state_->service.io, host, port);
  state_->service.handler = std::move(handler);
  state_->service.gate = std::move(gate);
  state_->service.on_error = std::move(on_error);
  state_->service.is_loopback = state_->acceptor.local_endpoint().address().is_loopback();
  state_->address = fmt::format("http://{}/", address_of(state_->acceptor));
  state_->accept();
}

HttpServer::~HttpServer() = default;

std::string HttpServer::address() const { return state_->address; }
void HttpServer::run() { state_->service.io->run(); }
void HttpServer::stop() { state_->service.io->stop(); }

bool is_loopback(const std::string& host) {
  const std::string name = lower_case(host);
  error_code not_an_address;
  return name == "localhost" || name == "localhost." ||
         asio::ip::make_address(name, not_an_address).is_loopback();
}

}  // namespace agon::judge::web
