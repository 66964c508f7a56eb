#include "judge/platform/asio.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/web/http.hpp"

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>

#include <list>
#include <optional>

namespace agon::judge::web {
namespace {

namespace http = boost::beast::http;
using asio::ip::tcp;

constexpr std::size_t kMaxHeaderBytes = 8192;
constexpr std::size_t kMaxBodyBytes = 4096;
constexpr std::size_t kMaxConnections = 256;
constexpr std::chrono::seconds kIdleTime{10};
constexpr std::chrono::seconds kSendTime{120};

/// A page on another site can reach a loopback server by pointing its own name there.
bool names_loopback(std::string_view host) {
  const std::string name(host.starts_with('[') ? host.substr(1, host.find(']') - 1)
                                               : host.substr(0, host.find(':')));
  error_code not_an_address;
  return name == "localhost" || asio::ip::make_address(name, not_an_address).is_loopback();
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, const HttpServer::Handler& handler, bool loopback)
      : stream_(std::move(socket)), handler_(&handler), loopback_(loopback) {}

  void read() {
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(kMaxBodyBytes);
    stream_.expires_after(kIdleTime);
    http::async_read(
        stream_, buffer_, *parser_,
        [self = shared_from_this()](error_code error, std::size_t /*size*/) {
          if (error == http::error::header_limit || error == http::error::body_limit) {
            self->send({error == http::error::body_limit ? 413 : 431, "The request is too large."},
                       /*keep_alive=*/false);
          } else if (!error) {
            self->send(self->answer(), self->parser_->keep_alive());
          }
        });
  }

  void close() { stream_.close(); }

 private:
  HttpResponse answer() {
    const auto& request = parser_->get();
    const std::string target(request.target());
    const bool is_post = request.method() == http::verb::post;
    if (loopback_ && !names_loopback(std::string(request[http::field::host]))) {
      return {403, "This server answers only to a loopback address."};
    }
    if (!target.starts_with('/') ||
        (!is_post && request.method() != http::verb::get && request.method() != http::verb::head)) {
      return {400, "Bad request."};
    }
    const std::size_t mark = target.find('?');
    try {
      return (*handler_)({target.substr(0, mark).substr(1),
                          mark == std::string::npos ? "" : target.substr(mark + 1), is_post,
                          request.body()});
    } catch (const std::exception& error) {
      report::warning(error.what());
      return {500, "The judge could not answer; its own output says why."};
    }
  }

  void send(HttpResponse answer, bool keep_alive) {
    response_ = {static_cast<http::status>(answer.status), 11, std::move(answer.body)};
    response_.set(http::field::content_type, answer.type + "; charset=utf-8");
    response_.set(http::field::cache_control, "no-store");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(keep_alive);
    response_.prepare_payload();
    if (parser_->get().method() == http::verb::head) {
      response_.body().clear();
    }
    stream_.expires_after(kSendTime);
    http::async_write(
        stream_, response_,
        [self = shared_from_this(), keep_alive](error_code error, std::size_t /*size*/) {
          self->response_ = {};
          if (!error && keep_alive) {
            self->read();
          }
        });
  }

  boost::beast::tcp_stream stream_;
  const HttpServer::Handler* handler_;
  bool loopback_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

std::size_t HttpRequest::from() const {
  return query.starts_with("from=") ? parse_number<std::size_t>(query.substr(5)).value_or(0) : 0;
}

struct HttpServer::State {
  Handler handler;
  std::string address;
  asio::io_context io{1};
  tcp::acceptor acceptor{io};
  asio::steady_timer pause{io};
  std::list<std::weak_ptr<Connection>> connections;

  void accept() {
    acceptor.async_accept([this](error_code error, tcp::socket socket) {
      connections.remove_if([](const auto& each) { return each.expired(); });
      // The oldest makes room, so idle connections cannot keep others out.
      if (!connections.empty() && (error || connections.size() >= kMaxConnections)) {
        connections.front().lock()->close();
        connections.pop_front();
      }
      if (error) {
        pause.expires_after(std::chrono::milliseconds(50));
        pause.async_wait([this](error_code /*error*/) { accept(); });
        return;
      }
      error = socket.set_option(tcp::no_delay(true), error);
      const auto connection = std::make_shared<Connection>(
          std::move(socket), handler, acceptor.local_endpoint().address().is_loopback());
      connections.push_back(connection);
      connection->read();
      accept();
    });
  }
};

HttpServer::HttpServer(const std::string& host, int port, Handler handler)
    : state_(std::make_unique<State>()) {
  state_->handler = std::move(handler);
  state_->acceptor = listen_tcp(state_->io, host, port);
  state_->address = fmt::format("http://{}/", address_of(state_->acceptor));
  state_->accept();
}

HttpServer::~HttpServer() = default;

std::string HttpServer::address() const { return state_->address; }
void HttpServer::run() { state_->io.run(); }
void HttpServer::stop() { state_->io.stop(); }

}  // namespace agon::judge::web
