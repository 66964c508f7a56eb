#include "judge/train/blackjack_report.hpp"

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

std::vector<std::string> state_records(const BlackjackReport& report) {
  std::vector<std::string> records;
  for (int index = 0; index < kSituations; ++index) {
    const auto [total, soft, dealer] = Situation::at(index);
    const Estimate& estimate = report.values[index];
    JsonWriter json;
    json.number("total", total).flag("soft", soft).number("dealer", dealer);
    json.number("action", report.policy[index]).number("value", estimate.value());
    json.number("error", estimate.error()).number("visits", static_cast<double>(estimate.count()));
    json.number("exact", report.exact.state(index));
    if (report.describe_state) {
      report.describe_state(index, json);
    }
    records.push_back(json.object());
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
  JsonWriter& json = report.json;
  json.text("kind", "blackjack-results").number("format", 1);
  json.text("game", "blackjack").text("method", report.method).flag("naturals", training.naturals);
  json.number("episodes", static_cast<double>(training.episodes));
  json.text("seed", std::to_string(training.learning.seed));
  json.text("visits", training.learning.every_visit ? "every" : "first");
  json.number("step", training.learning.step).number("discount", training.learning.discount);
  json.text("file", folder.path("policy.json"));
  json.raw("curve", json_array(report.curve.series[0].points, [](const ChartPoint& point) {
             return JsonWriter().number("episodes", point.x).number("value", point.y).object();
           }));
  json.raw("states", cat('[', join(state_records(report), ","), ']'));

  folder.write("results.json", json.line());
  folder.write("policy.json", policy_text(report.policy));
  folder.write("values-hard.svg", grid_chart({values_grid(report.values, false)}));
  folder.write("values-soft.svg", grid_chart({values_grid(report.values, true)}));
  folder.write("policy.svg",
               grid_chart({policy_grid(report.policy, false), policy_grid(report.policy, true)}));
  folder.write("curve.svg", line_chart(report.curve));
  return {
      cat(report.text, "Results and pictures: ", printable(folder.path("")),
          "\nPlay the policy: ", match_command("blackjack", "policy", folder.path("policy.json")),
          training.naturals ? "" : " -o naturals=false", '\n'),
      json.line()};
}

}  // namespace agon
