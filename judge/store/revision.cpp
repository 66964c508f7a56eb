#include "judge/platform/archive.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/revision.hpp"
#include "judge/store/snapshot.hpp"

namespace agon::judge {
namespace {

constexpr int kShortCommit = 7;

/// The first "@" that follows an existing path, or else the last: the path may have been deleted.
std::size_t revision_mark(const std::string& word, const fs::path& base) {
  std::error_code ignored;
  std::size_t mark = word.find('@', 1);
  while (mark != std::string::npos && !fs::exists(base / word.substr(0, mark), ignored)) {
    mark = word.find('@', mark + 1);
  }
  return mark == std::string::npos ? word.rfind('@') : mark;
}

}  // namespace

std::optional<FilesAtRevision> files_at_revision(const std::string& word, const fs::path& base) {
  std::error_code ignored;
  const std::size_t mark = revision_mark(word, base);
  if (mark == std::string::npos || mark == 0 ||
      fs::exists(fs::symlink_status(base / word, ignored))) {
    return std::nullopt;
  }
  const std::string revision = word.substr(mark + 1);
  const auto git = [&](const fs::path& folder, Command words, std::string_view remedy) {
    words.insert(words.begin(), {"git", "--literal-pathspecs", "-C", folder});
    const Captured answer = capture(words);
    if (!answer.status.is_success()) {
      throw InputError(fmt::format("no agent at {}, and git cannot give it: {}\n{}",
                                   printable(word), trim(answer.err), remedy));
    }
    return std::string(trim(answer.out));
  };
  if (!find_program("git")) {
    throw InputError(fmt::format("no agent at {}. For PATH@REV, install git", printable(word)));
  }
  fs::path path = real_path(base / word.substr(0, mark));
  path = path.has_filename() && path.filename() != "agent.toml" ? path : path.parent_path();
  fs::path folder = path;
  while (!fs::is_directory(folder, ignored) && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  constexpr std::string_view kNoRepository = "In PATH@REV, PATH must be inside a git repository";
  const fs::path top = real_path(git(folder, {"rev-parse", "--show-toplevel"}, kNoRepository));

  // A repository's settings can name commands for git to run, and it may be a stranger's. A clone
  // has none of them.
  const TemporaryFile clone;
  git(clone.path().parent_path(),
      {"clone", "--quiet", "--mirror", "--shared", "--", top, clone.path()}, kNoRepository);
  write_file(clone.path() / "info/attributes", "* -export-ignore -export-subst -filter\n",
             /*overwrite=*/true);
  const std::string commit =
      git(clone.path(),
          {"--git-dir=.", "rev-parse", "--verify", "--end-of-options", revision + "^{commit}"},
          "REV is a branch, a tag or a commit, such as HEAD~1. A shallow clone may need `git fetch "
          "--unshallow`");

  const fs::path inside = path.lexically_relative(top);
  const fs::path copy = cached_folder(
      "git-" + Hasher().add(commit).add(path.string()).hex(), [&](const fs::path& target) {
        const fs::path archive = clone.path() / "files.tar";
        git(clone.path(),
            {"--git-dir=.", "archive", "--output", archive,
             "--prefix=" + top.filename().string() + '/', commit, "--", inside.generic_string()},
            "Choose a revision in which the agent is committed");
        unpack_archive(archive, target, "", {kMaxAgentBytes, kMaxAgentFiles});
      });
  const fs::path files =
      real_path(inside == "." ? copy / top.filename() : copy / top.filename() / inside);
  if (!is_within(files, copy)) {
    throw InputError(
        fmt::format("{} is a link in that revision. Name what it leads to", printable(word)));
  }
  const bool moves = revision.starts_with("HEAD") || revision.starts_with('@');
  return FilesAtRevision{files, moves ? commit.substr(0, kShortCommit) : revision};
}

fs::path path_or_revision(const std::string& word) {
  const auto found = files_at_revision(word);
  return found ? found->files : fs::path(word);
}

}  // namespace agon::judge
