// For the few source files that use Boost.Asio directly.
#pragma once

#include "judge/platform/event_loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>

namespace agon::judge {

namespace asio = boost::asio;
using boost::system::error_code;

struct EventLoop::Context {
  std::stop_token stop;
  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> work_guard = asio::make_work_guard(io);
  bool has_news = false;  ///< I/O has completed outside wait_until(), which must then not sleep.
  std::stop_callback<std::function<void()>> wake{stop, [this] { asio::post(io, [] {}); }};
};

/// Port 0 takes a free one. Throws InputError if the address is not available.
asio::ip::tcp::acceptor listen_tcp(asio::io_context& io, const std::string& host, int port);

/// HOST:PORT.
std::string address_of(const asio::ip::tcp::acceptor& acceptor);

}  // namespace agon::judge
