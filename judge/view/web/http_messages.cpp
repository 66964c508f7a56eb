#include "judge/platform/gzip.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/platform/text.hpp"
#include "judge/view/web/http.hpp"

#include <charconv>

namespace agon::judge::web {
namespace {

/// The value of `name` in a list such as "a=1&b=2".
std::string value_in(std::string_view list, char separator, std::string_view name) {
  for (const std::string_view item : split(list, separator)) {
    if (const std::string_view pair = trim(item);
        pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return std::string(pair.substr(name.size() + 1));
    }
  }
  return "";
}

}  // namespace

std::string HttpRequest::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

std::string HttpRequest::cookie(std::string_view name) const {
  return value_in(header("cookie"), ';', name);
}

std::string HttpRequest::parameter(std::string_view name) const {
  std::string coded = value_in(query, '&', name);
  std::ranges::replace(coded, '+', ' ');
  return percent_decoded(coded);
}

std::string percent_decoded(std::string_view coded) {
  std::string plain;
  for (std::size_t at = 0; at < coded.size(); ++at) {
    unsigned char letter = coded[at];
    if (coded[at] == '%' && at + 2 < coded.size()) {
      const char* digits = coded.data() + at + 1;
      at += std::from_chars(digits, digits + 2, letter, 16).ptr - digits;
    }
    plain += static_cast<char>(letter);
  }
  return plain;
}

std::optional<std::size_t> HttpRequest::number(std::string_view name) const {
  return parse_number<std::size_t>(parameter(name));
}

std::string percent_encoded(std::string_view text) {
  std::string coded;
  for (const unsigned char letter : text) {
    coded += std::isalnum(letter) != 0 || letter == '.' ? std::string(1, static_cast<char>(letter))
                                                        : fmt::format("%{:02X}", letter);
  }
  return coded;
}

SharedResponse HttpResponse::cacheable() const {
  if (status != 200) {
    return std::make_shared<const HttpResponse>(*this);
  }
  // The tag is weak, because it stands for both the compressed and the plain form.
  return std::make_shared<const HttpResponse>(HttpResponse{
      status, gzip(body), type, headers, fmt::format("W/\"{}\"", Hasher().add(body).hex())});
}

HttpResponse server_error(const std::exception& error) {
  report::warning(error.what());
  return {500, "The judge could not answer; its own output says why."};
}

}  // namespace agon::judge::web
