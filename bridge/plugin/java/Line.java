package vassalbridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.stream.Collectors;

/** A verb and its words, each word in Base64, so that no code page or line end can spoil one. */
final class Line {
  final String verb;
  private final String[] words;

  private Line(String verb, String[] words) {
    this.verb = verb;
    this.words = words;
  }

  static Line of(String verb, Object... words) {
    return new Line(verb, Arrays.stream(words).map(word -> word == null ? "" : word.toString()).toArray(String[]::new));
  }

  static Line parse(String text) {
    String[] parts = text.split(" ", -1);
    return of(parts[0], Arrays.stream(parts).skip(1).map(part -> new String(Base64.getDecoder().decode(part), UTF_8)).toArray());
  }

  boolean is(String wanted) {
    return verb.equals(wanted);
  }

  int size() {
    return words.length;
  }

  String word(int index) {
    return words[index];
  }

  int number(int index) {
    return Integer.parseInt(words[index]);
  }

  @Override
  public String toString() {
    return verb + Arrays.stream(words).map(word -> " " + Base64.getEncoder().encodeToString(word.getBytes(UTF_8))).collect(Collectors.joining());
  }
}
