// Hearts, without passing or shooting the moon. RULES.md has the rules in words.
#pragma once

#include <agon/rules.hpp>

struct Hearts {
  static constexpr int kSeats = 4;
  static constexpr int kRanks = 13;
  static constexpr int kCards = kSeats * kRanks;

  using Card = std::uint8_t;
  using Hand = agon::List<Card, kRanks>;
  using Action = Card;

  /// What every seat knows.
  struct Table {
    agon::List<Card, kCards> played;
    int leader = 0;
    std::array<int, kSeats> points{};
    std::array<std::array<bool, 4>, kSeats> lacks{};  ///< By seat and suit.
    AGON_FIELDS(played, leader, points, lacks)
  };

  struct State {
    Table table;
    std::array<Hand, kSeats> hands;
  };

  struct Observation {
    int seat = 0;
    Hand hand;
    Table table;
    AGON_FIELDS(seat, hand, table)
  };

  static State start(agon::Rng& chance) { return deal({.seat = agon::kNobody}, chance); }

  static int to_move(const State& state) {
    const Table& table = state.table;
    return table.played.size() == kCards ? agon::kNobody
                                         : (table.leader + in_trick(table)) % kSeats;
  }

  static void moves(const State& state, int seat, std::vector<Action>& moves) {
    const Hand& hand = state.hands[seat];
    std::ranges::copy_if(hand, std::back_inserter(moves),
                         [&](Card card) { return card / kRanks == suit_led(state.table); });
    if (moves.empty()) {
      moves.assign(hand.begin(), hand.end());
    }
  }

  static void play(State& state, Card card, agon::Rng& /*chance*/) {
    Table& table = state.table;
    const int seat = to_move(state);
    const int led = in_trick(table) == 0 ? card / kRanks : suit_led(table);
    Hand& hand = state.hands[seat];
    hand.erase(static_cast<int>(std::ranges::find(hand, card) - hand.begin()));
    table.lacks[seat][led] |= card / kRanks != led;
    table.played.push_back(card);
    if (in_trick(table) == 0) {
      constexpr Card kQueenOfSpades = 2 * kRanks + 10;
      const Card* trick = table.played.end() - kSeats;
      int highest = 0;
      int points = 0;
      for (int order = 0; order < kSeats; ++order) {
        highest = trick[order] / kRanks == led && trick[order] > trick[highest] ? order : highest;
        points += trick[order] == kQueenOfSpades ? kRanks : int{trick[order] / kRanks == 3};
      }
      table.leader = (table.leader + highest) % kSeats;
      table.points[table.leader] += points;
    }
  }

  static double score(const State& state, int seat) { return state.table.points[seat]; }

  static Observation observe(const State& state, int seat) {
    return {seat, state.hands[seat], state.table};
  }

  static State restore(const Observation& seen, agon::Rng& rng) { return deal(seen, rng); }

  static Action largest_action() { return kCards - 1; }

  static std::string describe(const State& /*state*/, int /*seat*/, Card card) {
    return name_of(card);
  }

  /// The trick is in the top row, and the seat's hand in the bottom row.
  static void draw(const Observation& seen, agon::Grid<Action>& grid) {
    grid.width = kRanks;
    grid.height = 3;
    const Table& table = seen.table;
    const int shown = in_trick(table) == 0 && !table.played.empty() ? kSeats : in_trick(table);
    for (int order = 0; order < shown; ++order) {
      const Card card = table.played[table.played.size() - shown + order];
      const int seat = shown == kSeats ? agon::kNobody : (table.leader + order) % kSeats;
      grid.pieces.push_back({card, 4 + order, 0, seat, name_of(card)});
    }
    for (int x = 0; const Card card : seen.hand) {
      grid.pieces.push_back({card, x, 2, seen.seat, name_of(card)});
      grid.click(x++, 2, card);
    }
  }

 private:
  static int in_trick(const Table& table) { return table.played.size() % kSeats; }

  /// -1 if no card is led yet.
  static int suit_led(const Table& table) {
    return in_trick(table) == 0 ? -1 : table.played[table.played.size() - in_trick(table)] / kRanks;
  }

  static std::string name_of(Card card) {
    constexpr std::array kSuits{"♣", "♦", "♠", "♥"};
    return "23456789TJQKA"[card % kRanks] + std::string(kSuits[card / kRanks]);
  }

  /// Deals the cards that `seen` does not show. A seat gets a suit that it lacks only if no other
  /// seat that still needs cards can take it.
  static State deal(const Observation& seen, agon::Rng& rng) {
    State state{.table = seen.table};
    std::array<int, kSeats> needed{};
    for (int seat = 0; seat < kSeats; ++seat) {
      const bool has_played = (seat - seen.table.leader + kSeats) % kSeats < in_trick(seen.table);
      needed[seat] =
          seat == seen.seat ? 0 : kRanks - seen.table.played.size() / kSeats - int{has_played};
      state.hands[seat] = seat == seen.seat ? seen.hand : Hand();
    }
    for (Card card = 0; card < kCards; ++card) {
      if (std::ranges::count(seen.hand, card) + std::ranges::count(seen.table.played, card) > 0) {
        continue;
      }
      // A seat has one ticket for each card that it needs, which makes every deal equally likely.
      agon::List<int, kCards> tickets;
      for (const bool minds_suits : {true, false}) {
        const bool has_tickets = !tickets.empty();
        for (int seat = 0; seat < kSeats && !has_tickets; ++seat) {
          const bool may_take = !minds_suits || !seen.table.lacks[seat][card / kRanks];
          for (int ticket = 0; may_take && ticket < needed[seat]; ++ticket) {
            tickets.push_back(seat);
          }
        }
      }
      const int seat = rng.pick(tickets);
      state.hands[seat].push_back(card);
      --needed[seat];
    }
    return state;
  }
};

AGON_GAME(Hearts)
