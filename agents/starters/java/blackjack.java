/** Plays as the dealer does. A better agent looks at "dealer" and "soft" too. */
final class Bot {
  Object choose(Json observation) {
    return observation.get("total").number() < 17 ? 1 : 0;
  }
}
