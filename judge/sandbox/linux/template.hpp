// The judge's handle on a template, which forks a fresh copy of a launch for each match.
// init/serve.cpp is the other side. A template serves one program at a time, because its forks
// share one limit on processes. Between programs it waits in a pool.
#pragma once

#include "judge/sandbox/linux/bubblewrap.hpp"

#include <span>

namespace agon::judge {

std::pair<Fd, Fd> socket_pair();

class Template {
 public:
  /// A waiting template of this launch, or else a new one. Null if the launch cannot have one.
  static std::unique_ptr<Template> take(const Launch& launch);
  /// Call it when every process of the last fork has ended.
  static void put_back(std::unique_ptr<Template> idle);

  static bool is_possible();
  /// For a host that has refused a template its namespaces.
  static void give_up();

  Template(const TemplateCommand& start, bool is_sandboxed, std::string key);
  ~Template();

  /// Asks for a fork, which gets these as its descriptors from 3 on. If that fails, they close.
  void fork(std::span<const int> descriptors) const;

 private:
  [[nodiscard]] bool has_ended() const;

  std::string key_;
  Fd socket_;
  Fd output_;  ///< Never read. It stays open, so that a module may print while it loads.
  EventLoop loop_;
  std::optional<Child> child_;
};

}  // namespace agon::judge
