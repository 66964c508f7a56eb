import java.util.List;

/** Plays the first action that the observation lists as "legal". Without such a list, it plays a fixed one. */
final class Bot {
  Object choose(Json observation) {
    List<Json> legal = observation.get("legal").list();
    return legal.isEmpty() ? Json.parse("null") : legal.get(0);
  }
}
