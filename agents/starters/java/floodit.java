/** Plays the colour of the first cell, row by row, that differs from the top left one. */
final class Bot {
  Object choose(Json observation) {
    String cells = String.join("", observation.get("board").texts());
    int other = cells.chars().filter(cell -> cell != cells.charAt(0)).findFirst().orElse('0');
    return Character.digit(other, 16);
  }
}
