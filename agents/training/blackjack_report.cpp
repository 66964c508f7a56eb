#include "agents/training/blackjack_report.hpp"
#include "agents/training/grid_chart.hpp"

#include <agon/protocol/text.hpp>

#include <iomanip>

namespace agon {
namespace {

using namespace blackjack;

/// The hard or soft situations, with the highest total on top.
template <class Cell>
Grid situation_grid(std::string title, bool soft, Cell cell) {
  Grid grid{std::move(title), "dealer shows", "player's total"};
  grid.columns = {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10"};
  for (int total = kBest; total >= kFirstChoice; --total) {
    grid.rows.push_back(std::to_string(total));
    for (int dealer = kAce; dealer <= kTen; ++dealer) {
      grid.cells.push_back(cell(Situation{total, soft, dealer}.index()));
    }
  }
  return grid;
}

Grid values_grid(const std::vector<Estimate>& values, bool soft) {
  return situation_grid(soft ? "Value of soft hands" : "Value of hard hands", soft, [&](int index) {
    const Estimate& estimate = values[index];
    return GridCell{estimate.count() > 0 ? fixed(estimate.value(), 2) : "?", estimate.value()};
  });
}

Grid policy_grid(const Policy& policy, bool soft) {
  const char* title =
      soft ? "Soft hands: hit (H) or stick (S)" : "Hard hands: hit (H) or stick (S)";
  return situation_grid(title, soft, [&](int index) {
    return policy[index] == kHit ? GridCell{"H", -0.6} : GridCell{"S", 0.6};
  });
}

std::string grid_text(const Grid& grid, int width) {
  std::string text = cat(grid.title, ", by the dealer's card\n    ");
  for (const std::string& column : grid.columns) {
    text += cat(std::setw(width), column);
  }
  for (std::size_t at = 0; at < grid.cells.size(); ++at) {
    if (at % grid.columns.size() == 0) {
      text += cat('\n', std::setw(4), grid.rows[at / grid.columns.size()]);
    }
    text += cat(std::setw(width), grid.cells[at].text);
  }
  return text + "\n\n";
}

OrderedJson state_records(const BlackjackReport& report) {
  OrderedJson records;
  for (int index = 0; index < kSituations; ++index) {
    const auto [total, soft, dealer] = Situation::at(index);
    const Estimate& estimate = report.values[index];
    OrderedJson json{{"total", total},
                     {"soft", soft},
                     {"dealer", dealer},
                     {"action", static_cast<int>(report.policy[index])},
                     {"value", json_number(estimate.value())},
                     {"error", json_number(estimate.error())},
                     {"visits", estimate.count()},
                     {"exact", json_number(report.exact.state(index))}};
    if (report.describe_state) {
      report.describe_state(index, json);
    }
    records.push_back(std::move(json));
  }
  return records;
}

}  // namespace

std::vector<std::string> blackjack_files() {
  return {"results.json",    "policy.json", "values-hard.svg",
          "values-soft.svg", "policy.svg",  "curve.svg"};
}

std::string values_table(const std::vector<Estimate>& values) {
  return grid_text(values_grid(values, false), 7) + grid_text(values_grid(values, true), 7);
}

std::string policy_table(const Policy& policy) {
  return grid_text(policy_grid(policy, false), 3) + grid_text(policy_grid(policy, true), 3);
}

TrainingSummary publish(const BlackjackTraining& training, BlackjackReport report,
                        const OutputFolder& folder) {
  const auto point = [](const ChartPoint& each) {
    return OrderedJson{{"episodes", json_number(each.x)}, {"value", json_number(each.y)}};
  };
  OrderedJson& json = report.json;
  json.update(OrderedJson{{"kind", "blackjack-results"},
                          {"format", 1},
                          {"game", "blackjack"},
                          {"method", report.method},
                          {"naturals", training.naturals},
                          {"episodes", training.episodes},
                          {"seed", std::to_string(training.learning.seed)},
                          {"visits", training.learning.every_visit ? "every" : "first"},
                          {"step", json_number(training.learning.step)},
                          {"discount", json_number(training.learning.discount)},
                          {"file", folder.path("policy.json")},
                          {"curve", json_list(report.curve.series[0].points, point)},
                          {"states", state_records(report)}});

  folder.write("results.json", json_line(json));
  folder.write("policy.json", policy_text(report.policy));
  folder.write("values-hard.svg", grid_chart({values_grid(report.values, false)}));
  folder.write("values-soft.svg", grid_chart({values_grid(report.values, true)}));
  folder.write("policy.svg",
               grid_chart({policy_grid(report.policy, false), policy_grid(report.policy, true)}));
  folder.write("curve.svg", line_chart(report.curve));
  return {
      cat(report.text, "Results and pictures: ", printable(folder.path("")), "\nPlay the policy: ",
          folder.match_command("blackjack", "policy", folder.path("policy.json")),
          training.naturals ? "" : " -o naturals=false", '\n'),
      json_line(json)};
}

}  // namespace agon
