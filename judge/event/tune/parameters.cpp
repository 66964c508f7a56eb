#include "judge/event/tune/parameters.hpp"
#include "judge/platform/lists.hpp"
#include "judge/store/prepare.hpp"

#include <algorithm>
#include <cmath>

namespace agon::judge::tune {
namespace {

constexpr double kLargest = 1e15;
/// A declared range is often far too wide to search. So the search stays within kReach * |start| of
/// the start.
constexpr double kReach = 3;

/// Names go into command lines, and into the header of a CSV file.
bool is_name(const std::string& name) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz_0123456789.-";
  return !name.empty() && name.size() <= 64 && kLetters.find(name[0]) <= kLetters.find('_') &&
         name.find_first_not_of(kLetters) == std::string::npos;
}

Parameters read_declared(const Json& description) {
  Parameters found;
  for (const Json& each : array_field(description, "parameters")) {
    const std::string& kind = string_field(each, "kind");
    if ((kind == "integer" || kind == "real") && is_name(string_field(each, "name"))) {
      found.push_back({string_field(each, "name"), number_field(each, "min"),
                       number_field(each, "max"), number_field(each, "default"),
                       kind == "integer"});
    }
  }
  return found;
}

double number_in(std::string_view text, const std::string& name) {
  const auto number = parse_number<double>(trim(text));
  if (!number || std::abs(*number) > kLargest) {
    throw InputError(
        fmt::format("the parameter {} needs numbers up to 1e15 in size, not {}. Write it as -p "
                    "{}=MIN:MAX[:START]",
                    name, excerpt(text), name));
  }
  return *number;
}

/// `parameter` is as declared, or else has only its name.
Parameter with_range(Parameter parameter, bool declared, std::string_view range) {
  const std::string& name = parameter.name;
  const auto parts = split(range, ':');
  if (parts.size() != 2 && parts.size() != 3) {
    throw InputError(
        fmt::format("{} is no range. Write it as -p {}=MIN:MAX[:START]", excerpt(range), name));
  }
  const double min = number_in(parts[0], name);
  const double max = number_in(parts[1], name);
  if (declared && (min < parameter.min || max > parameter.max)) {
    throw InputError(fmt::format("the agent allows {} only from {} to {}. Give a range within that",
                                 name, number_text(parameter.min), number_text(parameter.max)));
  }
  if (!declared) {
    parameter.whole = range.find_first_of(".eE") == std::string_view::npos;
    parameter.start = parameter.whole ? std::floor((min + max) / 2) : (min + max) / 2;
  }
  parameter.min = min;
  parameter.max = max;
  parameter.start = parts.size() == 3 ? number_in(parts[2], name) : parameter.start;
  return parameter;
}

void validate(const Parameter& parameter) {
  const auto& [name, min, max, start, whole] = parameter;
  const std::string range = fmt::format("{} to {}", number_text(min), number_text(max));
  if (max - min < 1 / kLargest || std::max(-min, max) > kLargest) {
    throw InputError(fmt::format(
        "the parameter {} cannot be tuned from {}. Give a rising range, as in -p {}=MIN:MAX", name,
        range, name));
  }
  if (start < min || start > max) {
    throw InputError(fmt::format(
        "the parameter {} starts at {}, outside {}. Give a start too: -p {}=MIN:MAX:START", name,
        number_text(start), range, name));
  }
  if (whole && (min != std::trunc(min) || max != std::trunc(max) || start != std::trunc(start))) {
    throw InputError(fmt::format("the parameter {} takes whole numbers only", name));
  }
}

Parameter choose(const Parameters& declared, std::string_view word, const Assignments& given) {
  const std::size_t equals = word.find('=');
  const std::string name = lower_case(trim(word.substr(0, equals)));
  const auto found = std::ranges::find(declared, name, &Parameter::name);
  const bool known = found != declared.end();
  if (!declared.empty()) {
    require_choice("numeric parameter", name, list_of(declared, &Parameter::name));
  }
  if (!is_name(name)) {
    throw InputError(
        fmt::format("{} is no name for a parameter: use letters, digits and _", excerpt(name)));
  }
  Parameter parameter = known ? *found : Parameter{.name = name};
  const std::string_view range = equals == std::string_view::npos ? "" : word.substr(equals + 1);
  if (equals != std::string_view::npos) {
    parameter = with_range(parameter, known, range);
  } else if (!known) {
    throw InputError(fmt::format(
        "the agent does not declare {}, so give its range: -p {}=MIN:MAX[:START]", name, name));
  }
  if (given.contains(name) && std::ranges::count(range, ':') < 2) {
    parameter.start = number_in(given.at(name), name);
  }
  if (const double reach = kReach * std::abs(parameter.start); range.empty() && reach > 0) {
    parameter.min = std::max(parameter.min, parameter.start - reach);
    parameter.max = std::min(parameter.max, parameter.start + reach);
  }
  validate(parameter);
  return parameter;
}

}  // namespace

double Parameter::value_at(double coordinate) const {
  const double scale =
      whole ? 1 : std::pow(10, std::max(0.0, std::ceil(4 - std::log10(max - min))));
  // Adding 0 turns -0 into 0.
  return std::clamp(std::round(std::lerp(min, max, coordinate) * scale) / scale, min, max) + 0.0;
}

Point start_point(const Parameters& parameters) {
  return list_of(parameters, [](const Parameter& each) {
    return (each.start - each.min) / (each.max - each.min);
  });
}

Values values_at(const Parameters& parameters, const Point& point) {
  Values values;
  std::ranges::transform(parameters, point, std::back_inserter(values), &Parameter::value_at);
  return values;
}

std::string values_text(const Parameters& parameters, const Values& values) {
  std::vector<std::string> words;
  words.reserve(parameters.size());
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    words.push_back(fmt::format("{}={}", parameters[i].name, number_text(values.at(i))));
  }
  return join(words, ",");
}

Parameters declared_parameters(const Agent& agent, const Limits& limits) {
  try {
    return read_declared(describe(agent, limits).json);
  } catch (const InputError&) {
    return {};
  }
}

Parameters choose_parameters(const Parameters& declared, const std::vector<std::string>& wanted,
                             const Assignments& given, Assignments starts) {
  for (const auto& [name, value] : given) {
    starts[name] = value;
  }
  std::vector<std::string> words = wanted;
  for (const bool whole : {false, true}) {
    const bool lacking = words.empty();
    for (const Parameter& each : declared) {
      if (lacking && each.whole == whole && !given.contains(each.name)) {
        words.push_back(each.name);
      }
    }
  }
  if (words.empty()) {
    throw InputError(
        declared.empty()
            ? "the agent declares no numeric parameter. Name each KEY=VALUE argument that it "
              "reads, as in -p NAME=MIN:MAX[:START]"
            : "every numeric parameter of the agent has a value. Name those to tune with -p NAME");
  }
  require_range("the number of parameters", std::ssize(words), 1, kMaxParameters);
  Parameters chosen;
  for (const std::string& word : words) {
    Parameter parameter = choose(declared, word, starts);
    if (std::ranges::count(chosen, parameter.name, &Parameter::name) > 0) {
      throw InputError(fmt::format("the parameter {} is named twice; keep one", parameter.name));
    }
    chosen.push_back(std::move(parameter));
  }
  return chosen;
}

}  // namespace agon::judge::tune
