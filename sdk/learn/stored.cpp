#include <agon/learn/stored.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace agon {
namespace {

std::string line_at(std::string_view text, std::size_t byte) {
  return cat("line ", 1 + std::ranges::count(text.substr(0, byte), '\n'), ": ");
}

/// "line N: " for a key that occurs exactly once in the text. Otherwise "".
std::string line_of_key(std::string_view text, std::string_view key) {
  const std::string word = cat('"', key, '"');
  const std::size_t at = text.find(word);
  return at != std::string_view::npos && at == text.rfind(word) ? line_at(text, at) : "";
}

/// Rejects deep nesting and duplicate keys. The library would silently keep the last duplicate.
/// This is a separate pass, because the library's parser takes quadratic time when given a
/// callback.
class StructureChecker final : public Json::json_sax_t {
 public:
  explicit StructureChecker(std::string remedy) : remedy_(std::move(remedy)) {}

  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    if (!keys_.back().insert(name).second) {
      throw InputError(cat(excerpt(name), " is given twice; keep one"));
    }
    return true;
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(std::int64_t /*value*/) override { return true; }
  bool number_unsigned(std::uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;  // The real parse reports the error.
  }

 private:
  bool open() {
    if (keys_.size() == 16) {
      throw InputError("its JSON is nested too deep. " + remedy_);
    }
    keys_.emplace_back();
    return true;
  }

  bool close() {
    keys_.pop_back();
    return true;
  }

  std::string remedy_;
  std::vector<std::set<std::string>> keys_;  ///< The keys of each open object or array.
};

Json parse(const std::string& text, const std::string& remedy) {
  StructureChecker checker(remedy);
  Json::sax_parse(text, &checker, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  try {
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    std::size_t at = std::min(error.byte - 1, text.size());
    while (at > 0 && text[at - 1] >= 'a' && text[at - 1] <= 'z') {
      --at;  // To the start of a word such as "nan".
    }
    throw InputError(cat(line_at(text, at), "invalid JSON ",
                         at < text.size() ? "at " + excerpt(split(text.substr(at, 20), '\n')[0])
                                          : "at the end of the file",
                         "; check the commas, quotes and brackets. ", remedy));
  } catch (const Json::out_of_range&) {
    throw InputError("a number is too large");
  }
}

}  // namespace

std::string json_block(char open, const std::vector<std::string>& items, char close, int depth) {
  const std::string margin(2 * depth, ' ');
  return cat(open, "\n  ", margin, join(items, ",\n  " + margin), '\n', margin, close);
}

std::string stored_text(const StoredKind& kind, const std::vector<std::string>& fields) {
  std::vector all{cat(R"("kind": ")", kind.name, '"'), cat(R"("format": )", kind.format)};
  all.insert(all.end(), fields.begin(), fields.end());
  return json_block('{', all, '}', 0) + '\n';
}

void read_stored(const std::string& path, const StoredKind& kind,
                 const std::function<void(const Json&)>& read) {
  parse_stored(read_text_file(path, std::size_t{64} << 20U), path, kind, read);
}

void parse_stored(std::string_view saved, const std::string& name, const StoredKind& kind,
                  const std::function<void(const Json&)>& read) {
  const std::string text = lower_case(saved);
  const std::string remedy = cat('`', kind.made_by, "` writes a file of the right form");
  try {
    const Json json = parse(text, remedy);
    const std::string found = json.contains("kind") ? string_field(json, "kind") : "";
    if (found != kind.name) {
      throw InputError(cat("its kind must be ", kind.name,
                           found.empty() ? "" : ", not " + excerpt(found), ". ", remedy));
    }
    if (const int format = int_field(json, "format"); format < 1 || format > kind.format) {
      throw FieldError("format", cat("\"format\" is ", format, ", but this version of Agon reads ",
                                     kind.format > 1 ? "up to " : "", "format ", kind.format,
                                     format > kind.format ? "; upgrade it" : ""));
    }
    read(json);
  } catch (const FieldError& error) {
    throw InputError(cat(printable(name), ": ", line_of_key(text, error.key), error.what()));
  } catch (const InputError& error) {
    throw InputError(cat(printable(name), ": ", error.what()));
  }
}

}  // namespace agon
