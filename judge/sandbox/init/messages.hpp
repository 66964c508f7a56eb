// What the judge and agon-init say to each other, over a SOCK_SEQPACKET socket.
//
//   agent's process → judge   `started`, when it is ready to execute the agent
//   judge → agent's process   one byte, then the seccomp filter if there is one: "go"
//   init → judge              `exited` or `failed`, once
//   judge → init              an Order; init answers all but `resume` with `last_pid`
//
// When the judge's end closes, for whatever reason, init ends every process under it and exits.
#pragma once

#include "judge/sandbox/init/limits.hpp"

#include <sys/socket.h>

#include <cstdint>

namespace agon::judge::init {

// Init's descriptors. The agent's streams are 4 to 6, because bubblewrap keeps 0 to 2 open.
inline constexpr int kControlFd = 3;
inline constexpr int kAgentStdinFd = 4;
/// A second socket. Before `started`, init sends a descriptor of each writable folder over it.
inline constexpr int kFoldersFd = 7;

enum class Order : char { ask = '?', pause = 's', resume = 'c', kill = 'k' };

/// Room for one descriptor in a message.
struct FolderMessage {
  char byte = 0;
  iovec part{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_iov = &part,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

/// A root judge runs agents as this user and group, because limits on processes do not bind root.
inline constexpr int kNobody = 65534;

/// `agon-init enter` puts its n-th path at this prefix followed by n.
inline constexpr const char* kEnteredPrefix = "/tmp/";

struct Report {
  enum class Kind : std::uint8_t {
    started,
    exited,    ///< `value` is the wait status.
    failed,    ///< `value` is an errno: the host could not start the agent.
    last_pid,  ///< `value` is the newest pid in the sandbox.
  };

  Kind kind;
  int value;
  std::array<rlim_t, kResourceLimits.size()> limits;  ///< With `started`: the values in force.
};

}  // namespace agon::judge::init
