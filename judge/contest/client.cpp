#include "judge/contest/client.hpp"
#include "judge/event/ladder/ladder.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/store/detect.hpp"
#include "judge/store/languages.hpp"
#include "judge/store/snapshot.hpp"
#include "judge/view/web/http.hpp"

namespace agon::judge::contest {
namespace {

std::string ask_server(const ContestClient& client, const std::string& path, Command options) {
  if (!find_program("curl")) {
    throw InputError("this needs the program curl. Install it, or use the browser");
  }
  const std::string_view token = trim(client.token);
  if ((token.empty() && path != "/api/standings") || printable(token) != token) {
    throw InputError("give --token TOKEN, or set AGON_TOKEN. Your team's page makes one");
  }
  // The token goes in a private file, since other users can read a command line.
  const TemporaryFile headers;
  write_file(headers.path(), token.empty() ? "" : fmt::format("Authorization: Bearer {}\n", token),
             /*overwrite=*/false);
  // Before it tries again, curl empties a file, but not a pipe.
  const TemporaryFile received;
  write_file(received.path(), "", /*overwrite=*/false);
  std::string address(trim(client.address));
  address = address.substr(0, address.find_first_of("#?"));
  address.resize(address.ends_with(".html") ? address.rfind('/')
                                            : address.find_last_not_of('/') + 1);
  options.insert(options.begin(), {"curl", "--disable", "--silent", "--show-error", "--globoff",
                                   "--proto", "=http,https", "--connect-timeout", "20", "--noproxy",
                                   "localhost,127.0.0.1,::1," + environment("no_proxy"), "--header",
                                   "@" + headers.path().string(), "--write-out", "%{http_code}",
                                   "--output", received.path(), "--url", address + path});
  const Captured answer = capture(options);
  const std::string body = read_all(open_file(received.path()), SIZE_MAX);
  const int status = parse_number<int>(answer.out).value_or(0);
  if (status < 200) {
    throw HostError(
        fmt::format("cannot reach {}: {}", printable(address), printable(trim(answer.err))));
  }
  if (status >= 300 || !body.starts_with('{')) {
    const std::string text =
        body.starts_with('<') || status < 400
            ? fmt::format("{} answers with status {}. Is it the contest's address?",
                          printable(address), status)
            : "the contest refuses: " + printable(head(body, 500));
    if (status >= 500) {
      throw HostError(text);
    }
    throw InputError(text);
  }
  return body;
}

/// The paths that the agent's language leaves out. None if the language is unknown here, because
/// the contest may still know it.
std::vector<fs::path> left_out_of(const fs::path& folder) {
  try {
    return detect_recipe(folder, languages_of({})).left_out;
  } catch (const InputError&) {
    return {};
  }
}

void zip_folder(const fs::path& folder, const fs::path& zip) {
  const TemporaryFile copy;
  create_folders(copy.path());
  Snapshot(folder, left_out_of(folder)).copy_to(copy.path());
  ZipContent content;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(copy.path())) {
    if (entry.is_regular_file() && is_within(real_path(entry), real_path(copy.path()))) {
      content[entry.path().lexically_relative(copy.path()).generic_string()] = entry.path();
    }
  }
  write_zip(zip, content);
}

}  // namespace

std::int64_t ContestClient::upload(const fs::path& path) const {
  const fs::path source = real_path(path);
  if (!fs::is_directory(source) && !fs::is_regular_file(source)) {
    throw InputError(fmt::format("there is no file or folder at {}", printable(path.string())));
  }
  const TemporaryFile zip("bot.zip");
  const bool is_folder = fs::is_directory(source);
  if (is_folder) {
    zip_folder(source, zip.path());
  }
  const std::string name =
      web::percent_encoded((is_folder ? zip.path() : path).filename().string());
  const Json answer =
      parse_json(ask_server(*this, "/api/submissions?filename=" + name,
                            {"--header", "Content-Type: application/octet-stream", "--data-binary",
                             "@" + (is_folder ? zip.path() : source).string()}));
  return int_field(answer, "id");
}

std::string ContestClient::get(const std::string& path) const {
  return ask_server(*this, '/' + path,
                    {"--retry", "5", "--retry-connrefused", "--max-time", "120"});
}

std::vector<std::string> ContestClient::download(const fs::path& out, bool only_losses) const {
  std::vector<std::string> logs;
  const Json listed = parse_json(get("api/me/matches"));
  create_folders(out);
  for (const Json& match : array_field(listed, "matches")) {
    // The server's text becomes a file's name, so it must be a match's id and nothing else.
    const auto id = ladder::MatchId::parse(string_field(match, "id"));
    if (id && (!only_losses || string_field(match, "outcome") == "lost")) {
      const std::string name = id->text() + ".jsonl";
      if (!fs::exists(logs.emplace_back(out / name))) {
        write_file(out / name, get("matches/" + name), /*overwrite=*/true);
      }
    }
  }
  return logs;
}

}  // namespace agon::judge::contest
