// What the judge and agon-init say to each other, over a SOCK_SEQPACKET socket.
//
//   agent's process → judge   `started`, when it is ready to execute the agent
//   judge → agent's process   one byte, then the seccomp filter if there is one: "go"
//   init → judge              `exited` or `failed`, once
//   judge → init              an Order; init answers all but `resume` with `last_pid`
//
// A template has a socket of its own. Each request on it carries a new init's descriptors 3 to 7.
//
// When the judge's end closes, for whatever reason, init ends every process under it and exits.
#pragma once

#include "judge/sandbox/init/limits.hpp"

#include <sys/socket.h>

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

namespace agon::judge::init {

// Init's descriptors. The agent's streams are 4 to 6, because bubblewrap keeps 0 to 2 open.
inline constexpr int kControlFd = 3;
inline constexpr int kAgentStdinFd = 4;
/// A second socket. Before `started`, init sends a descriptor of each writable folder over it.
/// Then the agent's process sends a byte, from which the kernel tells the judge its pid.
inline constexpr int kFoldersFd = 7;

enum class Order : char { ask = '?', pause = 's', resume = 'c', kill = 'k' };

/// A message of one byte, with room for descriptors and for the sender's identity.
struct Envelope {
  static constexpr std::size_t kMaxDescriptors = kFoldersFd - kControlFd + 1;

  char byte = 0;
  iovec part{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMaxDescriptors * sizeof(int)) +
                                        CMSG_SPACE(sizeof(ucred))> control{};
  msghdr header{.msg_iov = &part,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};

  bool send(int socket, std::span<const int> descriptors) {
    const cmsghdr rights{CMSG_LEN(descriptors.size_bytes()), SOL_SOCKET, SCM_RIGHTS};
    std::memcpy(control.data(), &rights, sizeof rights);
    std::memcpy(&control.at(CMSG_LEN(0)), descriptors.data(), descriptors.size_bytes());
    header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    return ::sendmsg(socket, &header, MSG_NOSIGNAL) > 0;
  }

  /// After a message has been received: its part of that type, if it has one of this size.
  template <class Value>
  std::optional<Value> find(int type) {
    for (cmsghdr* each = CMSG_FIRSTHDR(&header); each != nullptr;
         each = CMSG_NXTHDR(&header, each)) {
      if (each->cmsg_type == type && each->cmsg_len == CMSG_LEN(sizeof(Value))) {
        Value value{};
        std::memcpy(&value, CMSG_DATA(each), sizeof value);
        return value;
      }
    }
    return std::nullopt;
  }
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
    refused,   ///< `value` is an errno: a template may not make namespaces here.
    last_pid,  ///< `value` is the newest pid in the sandbox.
  };

  Kind kind;
  int value;
  std::array<rlim_t, kResourceLimits.size()> limits;  ///< With `started`: the values in force.
};

}  // namespace agon::judge::init
