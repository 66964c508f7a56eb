// The channel to an agent that connects over TCP and proves itself with a token.
//
// Until then anyone may connect, and no one can take or block the seat: each connection is read
// without waiting, a wrong or overlong first line closes it, and the oldest make room for new ones.
#pragma once

#include "judge/platform/channel.hpp"

namespace agon::judge {

/// Listens, and tells the user how to connect the agent called `name`.
std::unique_ptr<Channel> open_tcp_channel(EventLoop& loop, const std::string& host, int port,
                                          const std::string& name);

}  // namespace agon::judge
