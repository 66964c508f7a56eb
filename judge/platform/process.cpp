#include "judge/platform/places.hpp"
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

std::string shell_quote(const std::string& word) {
#ifdef _WIN32
  // For people to paste into cmd or PowerShell. No path there holds a double quote.
  return !word.empty() && word.find_first_of(" &()'^;,$`{}#") == std::string::npos
             ? word
             : '"' + word + '"';
#else
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_./:=,+@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return quoted + '\'';
#endif
}

std::string shell_line(const Command& command) {
  Command words;
  std::ranges::transform(command, std::back_inserter(words), shell_quote);
  return join(words, " ");
}

}  // namespace agon::judge
