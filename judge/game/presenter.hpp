// How a match is shown to people, in the terminal and on pages.
#pragma once

#include "judge/platform/text.hpp"

#include <optional>

namespace agon::judge {

struct BestMove {
  Json action;
  double reward = 0;
};

/// A position and an action in the form that a neural network takes.
struct MoveArrays {
  std::vector<int> shape;
  std::vector<std::uint8_t> board;
  int action = 0;
};

/// It shows the present position of the Referee that it was made with, and changes nothing.
/// `next` is always the checked action that is about to be played, or null.
class Presenter {
 public:
  virtual ~Presenter() = default;

  /// The position for a terminal, in lines that end with a newline.
  virtual std::string draw(const Json* next, bool color) = 0;

  /// A checked action of this round, in words.
  virtual std::string describe(int seat, const Json& action) = 0;

  /// The position for the game's renderer in the viewer, and what `next` does in it. Without
  /// `next`, it shows nothing that the seat to move may not know. `viewer` is the seat of a person
  /// who is playing.
  virtual OrderedJson scene(const Json* next, std::optional<int> viewer) = 0;

  /// A scene for a site, which stores many matches. It may leave out what the renderer can work out
  /// from the scenes before it.
  virtual OrderedJson brief_scene(const Json& next, bool /*is_first*/) {
    return scene(&next, std::nullopt);
  }

  /// The scene of a move that a person is only trying out.
  virtual OrderedJson preview(const Json& action, int seat) { return scene(&action, seat); }

  // Two texts for a person who is playing. They are empty if the game does not say.

  /// How to win, in a sentence.
  virtual std::string goal() { return ""; }
  /// How much is left for `seat` to play, as in "12 moves left".
  virtual std::string remaining(int /*seat*/) { return ""; }

  /// The match so far, for the game's own viewer. See GameType::viewer().
  virtual Json viewer_data() { return {}; }

  /// The position and `next` as arrays. Only a built-in game has them.
  virtual std::optional<MoveArrays> arrays(const Json& /*next*/) { return std::nullopt; }

  /// The move with the highest immediate reward, if the game offers a review.
  virtual std::optional<BestMove> best_now() { return std::nullopt; }
};

}  // namespace agon::judge
