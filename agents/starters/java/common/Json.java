import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Enough JSON for the judge's messages. The value is null, a Boolean, Number, String, List or Map. */
record Json(Object value) {
  /** Reads valid JSON, such as a line from the judge. */
  static Json parse(String text) {
    return new Json(new Reader(text).read());
  }

  /** A field of an object; its value is null if there is no such field. */
  Json get(String key) {
    return new Json(value instanceof Map<?, ?> fields ? fields.get(key) : null);
  }

  /** Empty if it is not a list. */
  List<Json> list() {
    return value instanceof List<?> items ? items.stream().map(Json::new).toList() : List.of();
  }

  List<String> texts() {
    return list().stream().map(Json::text).toList();
  }

  String text() {
    return (String) value;
  }

  double number() {
    return ((Number) value).doubleValue();
  }

  @Override
  public String toString() {
    if (value instanceof List<?>) {
      var items = new StringJoiner(",", "[", "]");
      list().forEach(item -> items.add(item.toString()));
      return items.toString();
    }
    if (value instanceof Map<?, ?> map) {
      var fields = new StringJoiner(",", "{", "}");
      map.forEach((key, item) -> fields.add(new Json(key) + ":" + new Json(item)));
      return fields.toString();
    }
    if (value instanceof String text) {
      var quoted = new StringBuilder("\"");
      for (char c : text.toCharArray()) {
        quoted.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
      }
      return quoted.append('"').toString();
    }
    return String.valueOf(value);
  }

  private static final class Reader {
    private final String text;
    private int at;

    Reader(String text) {
      this.text = text + " ";
    }

    Object read() {
      hasMore();
      int start = at++;
      if (text.charAt(start) == '"') {
        return readText();
      }
      if (text.charAt(start) == '[') {
        var items = new ArrayList<Object>();
        while (hasMore()) {
          items.add(read());
        }
        return items;
      }
      if (text.charAt(start) == '{') {
        var fields = new LinkedHashMap<Object, Object>();
        while (hasMore()) {
          fields.put(read(), read());
        }
        return fields;
      }
      while (" \t\r\n,]}".indexOf(text.charAt(at)) < 0) {
        at++;
      }
      String word = text.substring(start, at);
      return switch (word) {
        case "null" -> null;
        case "true", "false" -> Boolean.valueOf(word);
        default -> new BigDecimal(word);
      };
    }

    /** Passes over blanks and separators, and tells whether a list or an object goes on. */
    private boolean hasMore() {
      while (" \t\r\n,:".indexOf(text.charAt(at)) >= 0) {
        at++;
      }
      boolean ends = "]}".indexOf(text.charAt(at)) >= 0;
      at += ends ? 1 : 0;
      return !ends;
    }

    private String readText() {
      var result = new StringBuilder();
      for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
        if (c != '\\') {
          result.append(c);
        } else if (text.charAt(at++) == 'u') {
          result.append((char) Integer.parseInt(text, at, at += 4, 16));
        } else {
          result.append("\n\r\t\b\f\"\\/".charAt("nrtbf\"\\/".indexOf(text.charAt(at - 1))));
        }
      }
      return result.toString();
    }
  }
}
