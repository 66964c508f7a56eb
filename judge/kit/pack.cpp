#include "judge/kit/pack.hpp"
#include "judge/platform/places.hpp"
#include "judge/platform/process.hpp"
#include "judge/store/manifest.hpp"
#include "judge/store/pythons.hpp"
#include "judge/store/snapshot.hpp"

#include <zip.h>

#include <deque>
#include <memory>

namespace agon::judge {
namespace {

/// Nothing is written until close(), and then all at once.
class Archive {
 public:
  explicit Archive(const fs::path& path) : path_(real_path(path)) {
    int code = 0;
    zip_.reset(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, &code));
    if (!zip_) {
      throw InputError(
          fmt::format("cannot write {}; give --out the path of a file", path.string()));
    }
  }

  void add_file(const fs::path& name, const fs::path& file) {
    add(name, zip_source_file(zip_.get(), file.c_str(), 0, 0));
  }

  void add_text(const fs::path& name, std::string text) {
    const std::string& kept = texts_.emplace_back(std::move(text));
    add(name, zip_source_buffer(zip_.get(), kept.data(), kept.size(), 0));
  }

  /// Leaves out caches, hidden folders, and this archive. A link must lead to a file in the folder.
  void add_folder(const fs::path& name, const fs::path& folder) {
    for (fs::recursive_directory_iterator each(folder), end; each != end; ++each) {
      const fs::path& path = each->path();
      if (each->is_directory() &&
          (path.filename() == "__pycache__" || path.filename().string().starts_with('.'))) {
        each.disable_recursion_pending();
      } else if (each->is_symlink() &&
                 !(each->is_regular_file() && is_within(real_path(path), real_path(folder)))) {
        throw InputError(
            fmt::format("{} is a link. Put what it leads to in its place", path.string()));
      } else if (each->is_regular_file() && real_path(path) != path_) {
        add_file(name / path.lexically_relative(folder), path);
      }
    }
  }

  [[nodiscard]] bool has(const char* name) const {
    return zip_name_locate(zip_.get(), name, 0) >= 0;
  }

  /// Returns the number of files.
  int close() {
    const auto count = static_cast<int>(zip_get_num_entries(zip_.get(), 0));
    if (zip_close(zip_.get()) != 0) {
      const std::string message =
          fmt::format("cannot write {}: {}", path_.string(), zip_strerror(zip_.get()));
      if (is_exhaustion(zip_error_code_system(zip_get_error(zip_.get())))) {
        throw HostError(message);
      }
      throw InputError(message);
    }
    static_cast<void>(zip_.release());  // NOLINT(bugprone-unused-return-value): closing freed it
    return count;
  }

 private:
  void add(const fs::path& name, zip_source_t* source) {
    if (has(name.c_str())) {
      zip_source_free(source);
      throw InputError(
          fmt::format("the archive needs the name {} for the SDK; rename yours", name.string()));
    }
    if (source == nullptr || zip_file_add(zip_.get(), name.c_str(), source, ZIP_FL_ENC_GUESS) < 0) {
      zip_source_free(source);
      throw InputError(fmt::format("cannot pack {}: {}", name.string(), zip_strerror(zip_.get())));
    }
  }

  fs::path path_;
  std::deque<std::string> texts_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
};

Packed add_python_sdk(Archive& archive) {
  const Python& python = sdk_python();
  archive.add_folder("agon", python.package);

  return {"python",
          fmt::format("Python {} with NumPy, on {} Linux",
                      python.version.substr(0, python.version.rfind('.')), machine_name())};
}

fs::path json_headers() {
  for (const fs::path& prefix : {install_prefix(), fs::path("/usr/local"), fs::path("/usr")}) {
    if (fs::exists(prefix / "include/nlohmann/json.hpp")) {
      return prefix / "include/nlohmann";
    }
  }
  throw HostError("packing needs the headers of nlohmann_json (apt install nlohmann-json3-dev)");
}

std::string for_make(const Command& command) {
  std::string text;
  for (const char c : shell_line(command)) {
    if (c == '\n') {
      throw InputError(R"(to be packed, "build" and "run" must be one line each; use a script)");
    }
    text += c == '$' ? "$$" : std::string(1, c);
  }
  return text;
}

/// It builds the SDK, then runs the agent's own build as the judge would.
std::string makefile(const Manifest& manifest) {
  const bool by_shell = manifest.run.size() == 3 && manifest.run[0] == "/bin/sh";
  const std::string run = by_shell ? manifest.run[2] : shell_line(manifest.run);
  const bool one_program = run.find(' ') == std::string::npos && run.find('/') != std::string::npos;
  const Command finish =
      one_program
          ? Command{"sh", "-c", fmt::format("[ {} -ef main ] || cp {} main", run, run)}
          : Command{"sh", "-c", R"(printf '#!/bin/sh\n%s\n' "$0" >main && chmod +x main)", run};
  return fmt::format(
      "ifdef AGON_PACKED\ninclude Makefile\nelse\nSDK := $(shell find agon-sdk/src -name "
      "'*.cpp')\n\n.PHONY: main\nmain: agon-sdk/libagon.a\n\texport AGON_PACKED=1 "
      "CPATH=\"$(CURDIR)/agon-sdk/include\" LIBRARY_PATH=\"$(CURDIR)/agon-sdk\"; "
      "{}\n\t{}\n\nagon-sdk/libagon.a: $(SDK:.cpp=.o)\n\t$(AR) rcs $@ $^\n\nagon-sdk/%.o: "
      "agon-sdk/%.cpp\n\t$(CXX) -std=c++20 -O2 -ffp-contract=off -Iagon-sdk/include -c $< -o "
      "$@\nendif\n",
      for_make(manifest.build), for_make(finish));
}

Packed add_cpp_sdk(Archive& archive, const Manifest& manifest) {
  // GNU make reads a GNUmakefile first, and ours hands over to the agent's own when it is run
  // again.
  archive.add_text(archive.has("Makefile") ? "GNUmakefile" : "Makefile", makefile(manifest));
  archive.add_folder("agon-sdk/include/agon", install_prefix() / "include/agon");
  archive.add_folder("agon-sdk/include/nlohmann", json_headers());
  const fs::path sources = install_prefix() / "share/agon/src";
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sources)) {
    const fs::path name = entry.path().lexically_relative(sources);
    // The platform has one game, and the others would only make its build longer.
    const bool wanted = *name.begin() != "games" || is_within(name, "games/elimination");
    if (entry.is_regular_file() && wanted) {
      archive.add_file(
          (name.extension() == ".cpp" ? "agon-sdk/src" : "agon-sdk/include/agon") / name,
          entry.path());
    }
  }
  return {"cpp", "GNU make and a C++20 compiler, on Linux"};
}

}  // namespace

Packed pack_agent(const fs::path& source, const fs::path& archive_path, bool overwrite) {
  if (!overwrite && fs::exists(archive_path)) {
    throw InputError(
        fmt::format("{} exists already; give another --out, or --force", archive_path.string()));
  }
  if (real_path(archive_path) == real_path(source)) {
    throw InputError("the archive would overwrite the agent; give another --out");
  }
  Archive archive(archive_path);
  Manifest manifest;
  if (fs::is_directory(source)) {
    manifest = read_manifest(real_path(source));
    if (is_too_large(source)) {
      throw InputError(
          fmt::format("{} holds more than an agent may; pack a smaller folder", source.string()));
    }
    archive.add_folder("", source);
  } else if (fs::is_regular_file(source) && lower_case(source.extension().string()) == ".py") {
    archive.add_file("main.py", source);
  } else {
    throw InputError(
        fmt::format("{} is neither an agent's folder nor a Python file", source.string()));
  }
  if (manifest.build.empty() && !archive.has("main.py")) {
    throw InputError(
        fmt::format("{} has neither a main.py, which the platform starts, nor a \"build\" in its "
                    "agent.toml. Add one of them",
                    source.string()));
  }
  Packed packed = archive.has("main.py") && (manifest.build.empty() || imports_sdk(source))
                      ? add_python_sdk(archive)
                      : add_cpp_sdk(archive, manifest);
  packed.files = archive.close();
  return packed;
}

}  // namespace agon::judge
