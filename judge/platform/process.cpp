#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"

namespace agon::judge {

ExitStatus Child::wait() {
  loop_->run_until([this] { return status_.has_value(); });
  return *status_;
}

Captured capture(Command command) {
  if (!fs::path(command.front()).has_parent_path()) {
    const auto found = find_program(command.front());
    if (!found) {
      throw HostError(command.front() + " is not on the PATH");
    }
    command.front() = found->string();
  }
  EventLoop loop;
  Pipe out = make_pipe();
  Pipe err = make_pipe();
  const auto out_stream = open_stream(loop, std::move(out.read));
  const auto err_stream = open_stream(loop, std::move(err.read));
  Child child(loop, command, {open_file(kNullDevice).get(), out.write.get(), err.write.get()});
  out.write.close();
  err.write.close();
  Captured captured;
  loop.run_until([&] {
    captured.out += out_stream->read();
    captured.err += err_stream->read();
    return out_stream->at_end();
  });
  captured.status = child.wait();
  loop.poll();
  captured.err += err_stream->read();
  return captured;
}

std::string shell_line(const Command& command) { return join(list_of(command, shell_quote), " "); }

}  // namespace agon::judge
