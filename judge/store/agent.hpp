// An agent, from the word on the command line to a program that is ready to start.
#pragma once

#include "judge/player/codec.hpp"
#include "judge/sandbox/launch.hpp"

#include <agon/settings.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace agon::judge {

/// The organiser's choices about how agents are run. No agent can change any of them.
struct Hosting {
  bool sandbox = true;
  bool clock = true;
  bool clock_humans = false;
  std::vector<fs::path> mounts;  ///< Further read-only paths for every sandbox.
  int build_ms = 300'000;
  std::string listen = "127.0.0.1";
  int connect_ms = 300'000;
  fs::path languages;       ///< A file that changes the table of languages; empty for none.
  fs::path packages;        ///< A folder of wheels and crates that builds may use; empty for none.
  std::string encoding;     ///< Of file names that are not UTF-8; empty if it is unknown.
  bool keep_alive = false;  ///< Agents that agree play one match after another in one process.
  /// By an agent's name: the limits in which it differs from the others, such as "move_ms".
  std::map<std::string, std::map<std::string, int>> agent_limits;
  /// Whether it was read from an event's folder, and so is checked as trust.hpp describes.
  bool is_stored = false;

  /// The limits of the agent with that name, in a match whose limits are `common`.
  [[nodiscard]] Limits limits_of(const std::string& name, const Limits& common) const;

  /// Uses a game's file of languages, unless the user named one.
  void use_languages_by_default(const fs::path& file) {
    if (languages.empty()) {
      languages = file;
    }
  }
};

/// A build has failed. The message ends with what the compiler printed.
struct BuildError : InputError {
  using InputError::InputError;
};

struct Language;

/// How to build and run a file or a folder.
struct Recipe {
  std::string name;  ///< The name in its agent.toml; usually empty.
  /// It runs in the agent's folder. For a script, it is only what comes before the file's path.
  Command run;
  Command build;  ///< Empty if there is nothing to build.
  std::string protocol = kDefaultProtocol;
  bool is_script = false;  ///< A single file that runs as it is.
  std::string language;    ///< For people to read.
  std::string main;        ///< What agent.toml names as the main file or program.
  Assignments parameters;  ///< Those in its agent.toml. The agent's own override them.
  std::string started;     ///< The file or class that Agon chose to start, if there was a choice.
  std::vector<const Language*> uses;  ///< The languages whose toolchains it gets.
  std::vector<std::string> needs;  ///< Programs of those toolchains without which it cannot work.
  std::vector<fs::path> left_out;  ///< Folders of build results, which are not copied.
  bool has_roles = false;          ///< It is not one program, but one for each role. See roles.hpp.
};

struct Agent {
  enum class Kind : std::uint8_t { reference, file, folder, tcp, human };

  // What parse_agent() reads from the word.
  Kind kind = Kind::file;
  std::string spec;  ///< As typed.
  std::string name;
  bool named_by_user = false;
  fs::path source;           ///< Its program, folder or archive.
  bool is_from_git = false;  ///< It was named as PATH@REV, so its source is a copy in the cache.
  Assignments parameters;
  int port = 0;

  // What identify_agents() adds.
  fs::path files;  ///< The source, or the folder inside it that holds the agent.
  std::string files_hash;
  std::string hash;  ///< Of its files and parameters.
  Recipe recipe;

  /// The JSON text of its record, if an event's folder has a copy of it. See copies.hpp.
  std::string copy_record;

  // What prepare_agents() adds.
  Launch launch;
  fs::path staged;  ///< Its folder in the cache, if it runs from there.
  std::int64_t staged_entries = 0;
  std::vector<Agent> roles;

  /// What GameType::seated() adds: its move limits are multiplied by this.
  double time_factor = 1;

  /// Why it cannot play: a bad agent.toml, say, or the compiler's output. Empty if it can.
  std::string failure;
  bool has_build_failed = false;

  [[nodiscard]] bool is_process() const { return kind != Kind::tcp && kind != Kind::human; }
  /// If it has a failure, throws that after `lead`, as a BuildError or another InputError.
  void throw_if_failed(std::string_view lead) const;
};

}  // namespace agon::judge
