#include <agon/games/tetris/weights.hpp>
#include <agon/learn/stored.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace agon::tetris {
namespace {

constexpr StoredKind kKind{"tetris-weights", 1, "agon train tetris genetic"};

/// Far more than any weight needs, and small enough that no sum overflows.
constexpr double kMaxWeight = 1e100;

Weights read_set(const Json& owner) {
  const Json& object = field(owner, "weights");
  if (!object.is_object() || object.empty()) {
    throw FieldError("weights",
                     R"("weights" must give features their weights, as in {"holes": -4})");
  }
  Weights weights{};
  for (const auto& item : object.items()) {
    const auto* const found = std::ranges::find(kFeatureNames, item.key());
    if (found == kFeatureNames.end()) {
      throw FieldError(item.key(),
                       unknown_choice_message("feature", item.key(),
                                              {kFeatureNames.begin(), kFeatureNames.end()}));
    }
    const double weight = number_field(object, item.key());
    if (std::abs(weight) > kMaxWeight) {
      throw FieldError(item.key(),
                       cat('"', item.key(), "\" is too large; scale all the weights down"));
    }
    weights[found - kFeatureNames.begin()] = weight;
  }
  return weights;
}

std::vector<std::string> named(const Weights& weights) {
  std::vector<std::string> fields;
  fields.reserve(weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    fields.push_back(cat('"', kFeatureNames[i], "\": ", number_text(weights[i])));
  }
  return fields;
}

}  // namespace

Schedule read_weights(const std::string& path) {
  Schedule schedule;
  read_stored(path, kKind, [&](const Json& json) {
    if (json.contains("weights") == json.contains("schedule")) {
      throw InputError("it must have one of the fields weights and schedule");
    }
    if (json.contains("weights")) {
      schedule = {{0, read_set(json)}};
      return;
    }
    for (const Json& entry : array_field(json, "schedule")) {
      try {
        const int from = int_field(entry, "from");
        if (schedule.empty() ? from != 0 : from <= schedule.back().from) {
          throw InputError(
              cat("stretches start at piece 0 and go in rising order, but this one is "
                  "from piece ",
                  from));
        }
        schedule.push_back({from, read_set(entry)});
      } catch (const FieldError& error) {
        throw FieldError(error.key, cat("stretch ", schedule.size() + 1, ": ", error.what()));
      } catch (const InputError& error) {
        throw InputError(cat("stretch ", schedule.size() + 1, ": ", error.what()));
      }
    }
    if (schedule.empty()) {
      throw FieldError("schedule", R"("schedule" needs at least one stretch)");
    }
  });
  return schedule;
}

std::string weights_text(const Schedule& schedule) {
  if (schedule.size() == 1) {
    return stored_text(kKind,
                       {R"("weights": )" + json_block('{', named(schedule[0].weights), '}')});
  }
  std::vector<std::string> lines;
  for (const Stretch& stretch : schedule) {
    lines.push_back(
        cat(R"({"from": )", stretch.from, R"(, "weights": {)", join(named(stretch.weights)), "}}"));
  }
  return stored_text(kKind, {R"("schedule": )" + json_block('[', lines, ']')});
}

}  // namespace agon::tetris
