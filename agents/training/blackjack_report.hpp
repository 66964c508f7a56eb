// The tables, JSON and pictures that the Blackjack methods have in common.
#pragma once

#include "agents/training/blackjack.hpp"

#include <agon/games/blackjack/exact.hpp>
#include <agon/learn/line_chart.hpp>
#include <agon/protocol/json.hpp>
#include <agon/protocol/ordered_json.hpp>

#include <functional>
#include <string>
#include <vector>

namespace agon {

struct BlackjackReport {
  std::string method;
  blackjack::Policy policy;
  std::vector<Estimate> values;  ///< By situation, under `policy`.
  blackjack::Values exact;       ///< The exact values that `values` estimate.
  LineChart curve;               ///< Its first series is the learning curve.
  std::string text;              ///< The method's own part of the printed report.
  OrderedJson json;              ///< The method's own JSON fields.
  /// Adds the method's own fields to the JSON of the situation with that index.
  std::function<void(int, OrderedJson&)> describe_state;
};

/// The names of the files that publish() writes.
std::vector<std::string> blackjack_files();

std::string values_table(const std::vector<Estimate>& values);
std::string policy_table(const blackjack::Policy& policy);

TrainingSummary publish(const BlackjackTraining& training, BlackjackReport report,
                        const OutputFolder& folder);

}  // namespace agon
