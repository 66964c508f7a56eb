#include "judge/store/entry_point.hpp"

#include <algorithm>
#include <set>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxSearchedBytes = std::size_t{16} << 20U;

bool is_in_word(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

bool has_any_of(const std::string& text, const std::vector<std::string>& phrases) {
  return std::ranges::any_of(phrases, [&](const std::string& words) {
    for (std::size_t at = text.find(words); at != std::string::npos && !words.empty();
         at = text.find(words, at + 1)) {
      if (!is_in_word(words.back()) || !is_in_word(text[at + words.size()])) {
        return true;
      }
    }
    return false;
  });
}

/// The words of the lines that import something. A module's name is one of them.
std::set<std::string> imported_words(std::string_view text, const Language& language) {
  std::set<std::string> words;
  for (std::string_view line : split(text, '\n')) {
    line = line.substr(0, std::min(line.find('#'), line.find("//")));
    if (std::ranges::any_of(language.imports, [&](const std::string& sign) {
          return line.find(sign) != std::string_view::npos;
        })) {
      std::string spaced(line);
      std::ranges::replace_if(spaced, [](char c) { return !is_in_word(c) && c != '-'; }, ' ');
      for (const std::string_view word : split(spaced, ' ')) {
        words.emplace(word);
      }
    }
  }
  return words;
}

}  // namespace

bool has_entry_point(const fs::path& source, const Language& language) {
  return !language.entry.empty() &&
         has_any_of(read_all(open_file(source), kMaxSearchedBytes), language.entry);
}

std::map<fs::path, SourceRole> roles_of_sources(const fs::path& folder,
                                                const std::vector<fs::path>& sources,
                                                const Language& language) {
  std::map<fs::path, SourceRole> roles;
  std::multimap<std::string, fs::path> importers;  // By the word that they import.
  std::vector<fs::path> unguarded;
  for (const fs::path& source : sources) {
    const std::string text = read_all(open_file(folder / source), kMaxSearchedBytes);
    roles[source].has_entry = has_any_of(text, language.entry);
    for (const std::string& word : imported_words(text, language)) {
      if (word != source.stem()) {
        importers.emplace(word, source);
      }
    }
    if (!has_any_of(text, language.main_guard)) {
      unguarded.push_back(source);
    }
  }
  std::vector<fs::path> passing_on;
  for (const fs::path& source : unguarded) {
    roles[source].is_library = importers.contains(source.stem());
    if (roles[source].is_library && roles[source].has_entry) {
      passing_on.push_back(source);
    }
  }
  for (std::size_t i = 0; i < passing_on.size(); ++i) {
    for (auto [each, end] = importers.equal_range(passing_on[i].stem()); each != end; ++each) {
      SourceRole& importer = roles[each->second];
      if (!std::exchange(importer.has_entry, true) && importer.is_library) {
        passing_on.push_back(each->second);
      }
    }
  }
  return roles;
}

}  // namespace agon::judge
