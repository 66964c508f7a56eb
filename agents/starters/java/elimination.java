import java.util.List;

/** Looks for two equal cells side by side, and brings a third of that colour next to them. */
final class Bot {
  Object choose(Json observation) {
    List<String> board = observation.get("board").texts();
    for (int row = 0; row < board.size(); row++) {
      String cells = board.get(row);
      int other = (row + 1) % board.size();
      for (int column = 0; column + 2 < cells.length(); column++) {
        int third = board.get(other).indexOf(cells.charAt(column));
        if (cells.charAt(column + 1) == cells.charAt(column) && third >= 0) {
          return List.of(row, column + 2, other, third);
        }
      }
    }
    return List.of(0, 0, 0, 0);
  }
}
