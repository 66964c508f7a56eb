#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"

#include <algorithm>

namespace agon::judge {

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

std::string shell_line(const Command& command) {
  Command words;
  std::ranges::transform(command, std::back_inserter(words), shell_quote);
  return join(words, " ");
}

}  // namespace agon::judge
