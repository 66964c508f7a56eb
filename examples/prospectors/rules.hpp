// Prospectors: two to four seats, six units each, simultaneous orders, fog and maps. RULES.md has
// the rules in words.
#pragma once

#include "terrain.hpp"

struct Prospectors {
  static constexpr int kDiggers = 6;
  static constexpr int kOrders = 5;
  static constexpr int kFullLoad = 10;
  static constexpr int kDug = 2;
  static constexpr std::int8_t kUnseen = -1;

  struct Options {
    int rounds = 200;
    int sight = 3;
    AGON_FIELDS(rounds, sight)
  };

  struct Digger {
    std::int8_t x = kUnseen;
    std::int8_t y = kUnseen;
    std::int8_t load = kUnseen;
    AGON_FIELDS(x, y, load)

    [[nodiscard]] Spot spot() const { return {x, y}; }
  };
  using Crew = std::array<Digger, kDiggers>;

  struct State {
    int round = 0;
    std::array<int, Terrain::kMaxCamps> scores{};
    std::array<std::int8_t, Terrain::kMaxVeins> ore{};
    std::array<Crew, Terrain::kMaxCamps> diggers{};
  };

  struct Observation {
    int seat = 0;
    int round = 0;
    std::array<int, Terrain::kMaxCamps> scores{};
    std::array<std::int8_t, Terrain::kMaxVeins> ore{};
    std::array<Crew, Terrain::kMaxCamps> diggers{};
    AGON_FIELDS(seat, round, scores, ore, diggers)
  };

  /// An order for each digger. There are 15,625 actions, so the game draws them and lists none.
  using Action = std::array<std::uint8_t, kDiggers>;

  explicit Prospectors(const agon::MatchSetup<Options>& setup)
      : options(setup.options),
        seats(setup.seats),
        terrain(setup.map.text, setup.seats, options.sight) {}

  [[nodiscard]] State start(agon::Rng& chance) const {
    State state;
    for (int vein = 0; vein < terrain.veins.size(); ++vein) {
      state.ore[vein] = first_ore(chance);
    }
    for (int seat = 0; seat < seats; ++seat) {
      state.diggers[seat].fill(in_camp(seat));
    }
    return state;
  }

  [[nodiscard]] agon::Seats to_move(const State& state) const {
    return state.round < options.rounds ? agon::Seats::all(seats) : agon::Seats();
  }

  static Action random_action(const State& /*state*/, int /*seat*/, agon::Rng& rng) {
    Action orders{};
    std::ranges::generate(orders, [&] { return rng.below(kOrders); });
    return orders;
  }

  static bool legal(const State& /*state*/, int /*seat*/, const Action& orders) {
    return std::ranges::max(orders) < kOrders;
  }

  void play(State& state, const agon::Moves<Action>& moves, agon::Rng& chance) const {
    for (int seat = 0; seat < seats; ++seat) {
      for (int number = 0; Digger& digger : state.diggers[seat]) {
        const Spot to = terrain.after(digger.spot(), moves[seat][number++]);
        digger = {to.x, to.y, digger.load};
      }
    }
    rob(state);
    dig(state, moves);
    if (!terrain.veins.empty()) {
      std::int8_t& ore = state.ore[chance.below(terrain.veins.size())];
      ore = static_cast<std::int8_t>(std::min(ore + 3, 40));
    }
    ++state.round;
  }

  static double score(const State& state, int seat) { return state.scores[seat]; }

  /// Built field by field, so that a field which is added to State later cannot leak.
  [[nodiscard]] Observation observe(const State& state, int seat) const {
    Observation seen{.seat = seat, .round = state.round, .scores = state.scores};
    const Area own = sight_of(state.diggers[seat]);
    for (int vein = 0; vein < terrain.veins.size(); ++vein) {
      seen.ore[vein] = own.has(terrain.veins[vein]) ? state.ore[vein] : kUnseen;
    }
    for (int other = 0; other < seats; ++other) {
      for (int number = 0; const Digger& digger : state.diggers[other]) {
        seen.diggers[other][number++] = own.has(digger.spot()) ? digger : Digger();
      }
    }
    return seen;
  }

  /// A state that agrees with the observation. It puts each unseen digger somewhere in the fog.
  [[nodiscard]] State restore(const Observation& seen, agon::Rng& rng) const {
    State state{seen.round, seen.scores, seen.ore, seen.diggers};
    const Area own = sight_of(seen.diggers[seen.seat]);
    for (int vein = 0; vein < terrain.veins.size(); ++vein) {
      state.ore[vein] = seen.ore[vein] == kUnseen ? first_ore(rng) : seen.ore[vein];
    }
    for (int seat = 0; seat < seats; ++seat) {
      for (Digger& digger : state.diggers[seat]) {
        digger = digger.load == kUnseen ? in_fog(own, rng) : digger;
      }
    }
    return state;
  }

  /// For the searches: the score, and each digger's best trip, as its haul minus a price for time.
  [[nodiscard]] double estimate(const State& state, int seat) const {
    constexpr double kPriceOfRound = 0.25;
    double value = state.scores[seat];
    auto ore = state.ore;  // What the diggers before have not claimed.
    for (const auto [x, y, load] : state.diggers[seat]) {
      double best = load - kPriceOfRound * terrain.steps_to_camp[seat][y][x];
      int goal = 0;
      int claim = 0;
      for (int vein = 0; vein < terrain.veins.size(); ++vein) {
        const Spot at = terrain.veins[vein];
        const int more = std::min<int>(ore[vein], kFullLoad - load);
        const double rounds = terrain.steps_to_vein[vein][y][x] + 1.0 * more / kDug +
                              terrain.steps_to_camp[seat][at.y][at.x];
        if (const double worth = load + more - kPriceOfRound * rounds;
            worth > best && state.round + rounds <= options.rounds) {
          best = worth;
          goal = vein;
          claim = more;
        }
      }
      ore[goal] = static_cast<std::int8_t>(ore[goal] - claim);
      value += best;
    }
    return value;
  }

  static Action largest_action() { return {4, 4, 4, 4, 4, 4}; }

  static std::string describe(const State& /*state*/, int /*seat*/, const Action& orders) {
    std::string words;
    for (const int order : orders) {
      words += "-NESW"[order];
    }
    return words;
  }

  void draw(const State& state, agon::Grid<Action>& grid) const {
    draw_board({.ore = state.ore, .diggers = state.diggers}, /*has_fog=*/false, grid);
  }

  void draw(const Observation& seen, agon::Grid<Action>& grid) const {
    draw_board(seen, /*has_fog=*/true, grid);
    grid.collects_orders = true;
    for (int number = 0; number < kDiggers; ++number) {
      for (std::uint8_t order = 1; order < kOrders; ++order) {
        const Spot from = seen.diggers[seen.seat][number].spot();
        Action orders{};
        orders[number] = order;
        if (const Spot to = terrain.after(from, order); to != from) {
          grid.click(seen.seat * kDiggers + number, to.x, to.y, orders);
        }
      }
    }
  }

  Options options;
  int seats;
  Terrain terrain;

 private:
  static std::int8_t first_ore(agon::Rng& rng) {
    return static_cast<std::int8_t>(8 + rng.below(17));
  }

  [[nodiscard]] Digger in_camp(int seat) const {
    return {terrain.camps[seat].x, terrain.camps[seat].y, 0};
  }

  [[nodiscard]] Area sight_of(const Crew& crew) const {
    Area area;
    for (const Digger& digger : crew) {
      area.add(terrain.sight[digger.y][digger.x]);
    }
    return area;
  }

  [[nodiscard]] Digger in_fog(const Area& own, agon::Rng& rng) const {
    const int cells = terrain.width * terrain.height;
    for (int tried = 0, first = rng.below(cells); tried < cells; ++tried) {
      const int cell = (first + tried) % cells;
      const Digger digger{static_cast<std::int8_t>(cell % terrain.width),
                          static_cast<std::int8_t>(cell / terrain.width),
                          static_cast<std::int8_t>(rng.below(kFullLoad + 1))};
      if (terrain.is_open[digger.y][digger.x] && !own.has(digger.spot())) {
        return digger;
      }
    }
    throw std::invalid_argument("a digger is unseen, but the map has no fog");
  }

  /// Who robs whom follows from the loads before any robbery, so no seat comes first.
  void rob(State& state) const {
    const std::array<Crew, Terrain::kMaxCamps> before = state.diggers;
    agon::List<std::pair<Digger*, int>, Terrain::kMaxCamps * kDiggers> gains;
    for (int seat = 0; seat < seats; ++seat) {
      for (int number = 0; const Digger& victim : before[seat]) {
        Digger* robber = nullptr;
        int lightest = victim.load;
        for (int step = 1; step < seats && lightest > 0; ++step) {
          const int other = (seat + step) % seats;
          for (int each = 0; each < kDiggers; ++each) {
            if (const Digger& met = before[other][each];
                met.spot() == victim.spot() && met.load < lightest) {
              lightest = met.load;
              robber = &state.diggers[other][each];
            }
          }
        }
        if (robber != nullptr) {
          gains.push_back({robber, victim.load});
          state.diggers[seat][number] = in_camp(seat);
        }
        ++number;
      }
    }
    for (const auto& [robber, load] : gains) {
      robber->load = static_cast<std::int8_t>(std::min(robber->load + load, kFullLoad));
    }
  }

  void dig(State& state, const agon::Moves<Action>& moves) const {
    std::array<int, Terrain::kMaxVeins> wanted{};
    agon::List<Digger*, Terrain::kMaxCamps * kDiggers> digging;
    for (int seat = 0; seat < seats; ++seat) {
      for (int number = 0; Digger& digger : state.diggers[seat]) {
        if (const int vein = terrain.vein_at[digger.y][digger.x];
            moves[seat][number++] == 0 && vein >= 0) {
          wanted[vein] += std::min(kDug, kFullLoad - digger.load);
          digging.push_back(&digger);
        } else if (digger.spot() == terrain.camps[seat]) {
          state.scores[seat] += std::exchange(digger.load, 0);
        }
      }
    }
    const auto before = state.ore;
    for (Digger* digger : digging) {
      const int vein = terrain.vein_at[digger->y][digger->x];
      const int dug = wanted[vein] <= before[vein] ? std::min(kDug, kFullLoad - digger->load) : 0;
      state.ore[vein] = static_cast<std::int8_t>(state.ore[vein] - dug);
      digger->load = static_cast<std::int8_t>(digger->load + dug);
    }
  }

  void draw_board(const Observation& seen, bool has_fog, agon::Grid<Action>& grid) const {
    grid.width = terrain.width;
    grid.height = terrain.height;
    const Area own = has_fog ? sight_of(seen.diggers[seen.seat]) : Area();
    for (int y = 0; y < terrain.height; ++y) {
      for (int x = 0; x < terrain.width; ++x) {
        if (!terrain.is_open[y][x]) {
          grid.cells.push_back({x, y, "wall"});
        } else if (has_fog && !own.has(x, y)) {
          grid.cells.push_back({x, y, "fog"});
        }
      }
    }
    for (int vein = 0; const Spot at : terrain.veins) {
      const int ore = seen.ore[vein++];
      grid.cells.push_back({at.x, at.y, "#e0b03088", ore == kUnseen ? "?" : std::to_string(ore)});
    }
    for (int seat = 0; seat < seats; ++seat) {
      grid.cells.push_back(
          {terrain.camps[seat].x, terrain.camps[seat].y, "seat" + std::to_string(seat)});
      for (int id = seat * kDiggers; const auto [x, y, load] : seen.diggers[seat]) {
        if (load != kUnseen) {
          grid.pieces.push_back({id, x, y, seat, load > 0 ? std::to_string(load) : ""});
        }
        ++id;
      }
    }
  }
};

AGON_GAME(Prospectors)
