#include "judge/log/audience.hpp"
#include "judge/match/spec.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/prepare.hpp"

#include <numeric>

namespace agon::judge {
namespace {

std::string id_of(const GameType& game) {
  return game.is_built_in() ? game.info().name : game.hash();
}

}  // namespace

std::string to_line(const MatchSpec& spec) {
  const auto seat = [](const SeatSpec& each) {
    OrderedJson json{{"name", each.name},
                     {"agent", each.agent},
                     {"typed", each.typed},
                     {"parameters", each.parameters}};
    if (each.limits) {
      json["limits"] = *each.limits;
    }
    return json;
  };
  return json_line({{"id", spec.id},
                    {"game", spec.game},
                    {"options", spec.options},
                    {"seed", spec.seed},
                    {"limits", spec.limits},
                    {"seats", json_list(spec.seats, seat)},
                    {"labels", spec.labels}});
}

MatchSpec read_match_spec(const Json& json) {
  std::vector<SeatSpec> seats;
  for (const Json& seat : array_field(json, "seats")) {
    seats.push_back({string_field(seat, "name"), string_field(seat, "agent"),
                     string_field(seat, "typed"), to_assignments(field(seat, "parameters"))});
    if (has_field(seat, "limits")) {
      seats.back().limits = read_limits(seat["limits"]);
    }
  }
  return {string_field(json, "id"),   string_field(json, "game"),         field(json, "options"),
          string_field(json, "seed"), read_limits(field(json, "limits")), seats,
          field(json, "labels")};
}

void require_played_as(const HeaderRecord& header, const MatchSpec& spec) {
  if (header.seed != spec.seed) {
    throw InputError("its seed does not follow from the event's seed");
  }
  const Json game = header.context.value("/external/hash"_json_pointer, Json(header.game));
  const bool has_all_options = game == spec.game && !header.context.contains(kOptionsWithheld);
  if (header.limits != spec.limits || (has_all_options && header.options != spec.options)) {
    throw InputError("its limits or options are not those of the event");
  }
  if (setup_of(header).position != spec.labels.value("position", Json())) {
    throw InputError("its start position is not that of the event");
  }
  if (read_map(header.context) != read_map(spec.labels)) {
    throw InputError("its map is not that of the event");
  }
}

void MatchSpec::set_map(const GameMap& map) {
  if (!map.name.empty()) {
    labels["map"] = map_json(map);
  }
}

bool MatchSettings::has_secret_maps() const {
  return std::ranges::any_of(maps, [](const Json& map) { return map.contains("secret"); });
}

GameMap MatchSettings::map_of(const std::string& match_seed,
                              std::optional<std::int64_t> draw) const {
  if (maps.empty()) {
    return {};
  }
  const Json& map = maps[(draw ? *draw : derive_number(match_seed, "map")) % maps.size()];
  return {string_field(map, "name"), string_field(map, "text")};
}

void MatchSettings::try_setup(int seats) const {
  // Each try starts the referee, so many maps would keep the user waiting.
  constexpr int kMostTried = 20;
  for (int draw = 0; draw < std::clamp(static_cast<int>(maps.size()), 1, kMostTried); ++draw) {
    game->try_setup({.options = options,
                     .seed = game->derive_seed(seed, "trial"),
                     .seats = seats,
                     .map = map_of("", draw)});
  }
}

std::optional<std::size_t> MatchSettings::position_of(const std::string& match_seed,
                                                      std::optional<std::int64_t> draw) const {
  const std::uint64_t count = positions.size();
  if (count == 0) {
    return std::nullopt;
  }
  if (!draw || !deals_positions) {
    return derive_number(match_seed, "position") % count;
  }
  // A stride that shares no factor with the count reaches every position once in each pass.
  std::uint64_t stride = derive_number(seed, "position stride") % count;
  while (std::gcd(stride, count) != 1) {
    ++stride;
  }
  return (derive_number(seed, "first position") % count +
          static_cast<std::uint64_t>(*draw) % count * stride) %
         count;
}

MatchSpec MatchSettings::spec(std::string id, std::string match_seed, std::vector<SeatSpec> seats,
                              std::optional<std::int64_t> draw) const {
  MatchSpec spec{std::move(id),         id_of(*game), options,
                 std::move(match_seed), limits,       std::move(seats)};
  if (const auto position = position_of(spec.seed, draw)) {
    spec.labels["position"] = positions[*position];
  }
  spec.set_map(map_of(spec.seed, draw));
  return spec;
}

std::vector<Agent> rebuild_agents(std::vector<Agent> agents, const MatchSettings& settings,
                                  const fs::path& folder) {
  settings.game->prepare();
  const std::vector<Agent> before = agents;
  prepare_agents(agents, settings.hosting, settings.limits, folder, Use::event,
                 settings.game->shared_files());
  for (std::size_t i = 0; i < agents.size(); ++i) {
    if (agents[i].failure != before[i].failure) {
      throw HostError(fmt::format("{} was built when it entered the event, but here {}",
                                  agents[i].name, agents[i].failure));
    }
  }
  return agents;
}

ProgramStore::ProgramStore(const MatchSettings& settings)
    : game_(settings.game),
      limits_(settings.limits),
      most_cores_(limits_.cores),
      hosting_(settings.hosting) {
  for (const auto& [name, own] : hosting_.agent_limits) {
    most_cores_ = std::max(most_cores_, hosting_.limits_of(name, limits_).cores);
  }
}

SeatSpec ProgramStore::add(const Agent& agent) {
  // Outside the sandbox an agent can read the files around it, so its path counts as content.
  const std::string source = hosting_.sandbox ? "" : agent.source.string();
  // Its own limits are in its environment, as the size of a heap or a number of threads.
  const Limits limits = hosting_.limits_of(agent.name, limits_);
  const std::optional<Limits> own = limits == limits_ ? std::nullopt : std::optional(limits);
  const std::string id =
      Hasher()
          .add(agent.hash)
          .add(agent.failure + (own ? limits_json(limits) : ""))
          .add(fmt::format("{} {} {}", static_cast<int>(agent.kind), agent.port, source))
          .hex();
  const std::scoped_lock lock(mutex_);
  agents_.try_emplace(id, agent);
  return {agent.name, id, agent.spec, {}, own};
}

std::vector<SeatSpec> ProgramStore::add(const std::vector<Agent>& agents) {
  return list_of(agents, [this](const Agent& each) { return add(each); });
}

GamePtr ProgramStore::game(const std::string& id) const {
  if (id != id_of(*game_)) {
    throw HostError(fmt::format("the game {} is not on this machine", excerpt(id)));
  }
  return game_;
}

Agent ProgramStore::agent(const SeatSpec& seat) const {
  const std::scoped_lock lock(mutex_);
  const auto found = agents_.find(seat.agent);
  if (found == agents_.end()) {
    throw HostError(fmt::format("that version of {} is not on this machine", seat.name));
  }
  Agent agent =
      seat.parameters.empty() ? found->second : with_parameters(found->second, seat.parameters);
  agent.name = seat.name;
  agent.spec = seat.typed;
  return agent;
}

}  // namespace agon::judge
