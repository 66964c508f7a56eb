#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/sandbox/init/messages.hpp"
#include "judge/sandbox/linux/template.hpp"

#include <poll.h>
#include <sched.h>

#include <atomic>
#include <list>
#include <mutex>

namespace agon::judge {
namespace {

/// A waiting Python with NumPy holds about 20 MiB.
constexpr std::size_t kWaitingPerCore = 6;

struct TemplatePool {
  std::atomic<bool> is_possible = environment("AGON_NO_TEMPLATES").empty();
  std::mutex mutex;
  std::list<std::unique_ptr<Template>> waiting;  ///< The latest first.
};

TemplatePool& template_pool() {
  static TemplatePool pool;
  return pool;
}

/// Equal for two launches exactly if a template of one can serve the other.
std::string key_of(const Launch& launch, const TemplateCommand& start) {
  // A fork inherits the cores that the template's maker was bound to.
  cpu_set_t cores{};
  ::sched_getaffinity(0, sizeof cores, &cores);
  std::string key(reinterpret_cast<const char*>(&cores), sizeof cores);
  for (const std::string& word : start.command) {
    key.append(word).push_back('\0');
  }
  for (const auto& [name, value] : start.variables) {
    key.append(name).append("=").append(value).push_back('\0');
  }
  // A folder that was deleted and made again is not the one that a template has mounted.
  for (const Mount& mount : launch.mounts) {
    key += fmt::format("{} ", file_status(mount.source).value_or(FileStatus()).inode);
  }
  return key;
}

}  // namespace

std::pair<Fd, Fd> socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw HostError("cannot make a socket", errno);
  }
  return {Fd(ends[0]), Fd(ends[1])};
}

bool Template::is_possible() { return template_pool().is_possible; }
void Template::give_up() { template_pool().is_possible = false; }

std::unique_ptr<Template> Template::take(const Launch& launch) {
  if (launch.sandboxed ? !is_possible() : python_script_index(launch.command) == 0) {
    return nullptr;
  }
  const TemplateCommand start = template_command(launch);
  std::string key = key_of(launch, start);
  TemplatePool& pool = template_pool();
  std::unique_lock lock(pool.mutex);
  const auto found =
      std::ranges::find_if(pool.waiting, [&](const auto& each) { return each->key_ == key; });
  std::unique_ptr<Template> taken;
  if (found != pool.waiting.end()) {
    taken = std::move(*found);
    pool.waiting.erase(found);
  }
  lock.unlock();
  if (taken && !taken->has_ended()) {
    return taken;
  }
  try {
    return std::make_unique<Template>(start, launch.sandboxed, std::move(key));
  } catch (const HostError&) {
    lock.lock();
    pool.waiting.clear();  // They may hold the descriptors or processes that are lacking.
    throw;
  }
}

void Template::put_back(std::unique_ptr<Template> idle) {
  static const std::size_t most = kWaitingPerCore * host_cores();
  TemplatePool& pool = template_pool();
  std::unique_ptr<Template> oldest;  // It ends after the lock is released.
  const std::scoped_lock lock(pool.mutex);
  pool.waiting.push_front(std::move(idle));
  if (pool.waiting.size() > most) {
    oldest = std::move(pool.waiting.back());
    pool.waiting.pop_back();
  }
}

Template::Template(const TemplateCommand& start, bool is_sandboxed, std::string key)
    : key_(std::move(key)) {
  Fd theirs;
  std::tie(socket_, theirs) = socket_pair();
  // Python looks at its standard streams once, and a fork's are pipes.
  const Pipe input = make_pipe();
  Pipe output = make_pipe();
  report::debug("starting a template: " + shell_line(start.command));
  child_.emplace(
      loop_, start.command,
      std::vector{input.read.get(), output.write.get(), output.write.get(), theirs.get()},
      ChildOptions{.variables = start.variables, .inherits_variables = !is_sandboxed});
  output_ = std::move(output.read);
}

Template::~Template() {
  ::shutdown(socket_.get(), SHUT_RDWR);
  output_.close();
}

bool Template::has_ended() const {
  pollfd watched{socket_.get(), POLLIN, 0};
  return ::poll(&watched, 1, 0) != 0;
}

void Template::fork(std::span<const int> descriptors) const {
  init::Envelope().send(socket_.get(), descriptors);
}

}  // namespace agon::judge
