import java.util.List;

/** Plays the first action that the observation lists as "legal". Without such a list, build one here. */
final class Bot {
  Object choose(Json observation) {
    List<Json> legal = observation.get("legal").list();
    return legal.isEmpty() ? null : legal.get(0);
  }
}
