import java.util.List;

/** Drops each piece, as it comes, where the well is lowest. */
final class Bot {
  Object choose(Json observation) {
    List<String> board = observation.get("board").texts();
    int shift = 0;
    int deepest = -1;
    for (int x = 0; x < board.get(0).length(); x++) {
      int depth = 0;
      while (depth < board.size() && board.get(depth).charAt(x) == '.') {
        depth++;
      }
      if (depth > deepest) {
        deepest = depth;
        shift = x - 4;
      }
    }
    return shift == 0 ? "D20" : (shift < 0 ? "L" : "R") + Math.abs(shift) + ",D20";
  }
}
