package vassalbridge;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One answer of Python's: the rows of the panel, each with what a press on it does. */
final class View {
  /** A letter for each word of a line: `t` is text, and `n` a number. */
  private static final Map<String, String> ROWS = Map.of(
      "text", "tt", "pair", "ttt", "bar", "tnt", "option", "ttt", "choice", "tt", "button", "ttt", "mark", "tnn");
  private static final Map<String, String> DEEDS = Map.ofEntries(
      Map.entry("tell", "tt"), Map.entry("say", "t"), Map.entry("roll", "tn"), Map.entry("expect", "ttnn"),
      Map.entry("key", "tt"), Map.entry("move", "ttnntnn"), Map.entry("change", "ttt"), Map.entry("add", "ttt"),
      Map.entry("remove", "t"), Map.entry("property", "ttt"), Map.entry("chat", "t"));
  private static final int MOST_ROWS = 1000;

  final int serial;
  /** The panel shows itself when this changes. */
  final String attention;
  final List<Row> rows = new ArrayList<>();

  static final class Row {
    final Line line;
    final List<Line> deeds = new ArrayList<>();

    Row(Line line) {
      this.line = line;
    }
  }

  private View(int serial, String attention) {
    this.serial = serial;
    this.attention = attention;
  }

  /** This and `add` throw IllegalArgumentException for nonsense. */
  static View begunBy(Line line) {
    check(line, line.is("view") ? "nt" : null);
    return new View(line.number(0), line.word(1));
  }

  static View saying(String text) {
    View view = new View(-1, "");
    view.add(Line.of("text", "aside", text));
    return view;
  }

  static View trouble(String text, String restart, String attention) {
    View view = new View(-1, attention);
    view.add(Line.of("text", "bad", text));
    view.add(Line.of("button", "referee.restart", restart, "first"));
    view.rows.get(1).deeds.add(Line.of("restart"));
    return view;
  }

  void add(Line line) {
    boolean isDeed = DEEDS.containsKey(line.verb) && !rows.isEmpty();
    check(line, isDeed ? DEEDS.get(line.verb) : rows.size() < MOST_ROWS ? ROWS.get(line.verb) : null);
    if (isDeed) rows.get(rows.size() - 1).deeds.add(line);
    else rows.add(new Row(line));
  }

  private static void check(Line line, String shape) {
    if (shape == null || shape.length() != line.size()) throw new IllegalArgumentException(line.verb);
    for (int index = shape.indexOf('n'); index >= 0; index = shape.indexOf('n', index + 1)) line.number(index);
  }
}
