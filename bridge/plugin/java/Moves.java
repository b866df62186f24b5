package vassalbridge;

import VASSAL.build.GameModule;
import VASSAL.build.module.Chatter;
import VASSAL.build.module.Map;
import VASSAL.build.module.properties.MutableProperty;
import VASSAL.command.AddPiece;
import VASSAL.command.ChangePiece;
import VASSAL.command.Command;
import VASSAL.command.NullCommand;
import VASSAL.command.RemovePiece;
import VASSAL.configure.NamedHotKeyConfigurer;
import VASSAL.counters.GamePiece;
import VASSAL.counters.PropertyExporter;
import java.awt.Point;
import java.util.List;

/** Makes the moves that Python names, with the module's triggers: all of them as one step, or none. */
final class Moves {
  private final GameModule module;

  /** The table is not as Python thinks. */
  static final class Stale extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  Moves(GameModule module) {
    this.module = module;
  }

  void make(List<Line> deeds) {
    Snapshot before = new Snapshot(module);
    Command step = null;
    module.pauseLogging(); // So that what triggers log by themselves is part of the step.
    try {
      for (Line deed : deeds) module.sendAndLog(make(deed));
      step = module.resumeLogging();
    } finally {
      if (step == null) {
        try {
          before.restore();
        } finally { // A trigger that failed may have left pauses of its own.
          while ((Boolean) Hidden.get(module, "loggingPaused")) module.resumeLogging();
        }
      }
      Map.getMapList().forEach(Map::repaint);
    }
    module.sendAndLog(step);
  }

  /** A key may have done already what the deeds after it say; those then do nothing. */
  private Command make(Line deed) {
    GamePiece piece = module.getGameState().getPieceForId(deed.word(0));
    switch (deed.verb) {
      case "expect":
        if (!isAt(piece, deed, 1)) throw new Stale();
        return null;
      case "key":
        return piece == null ? null : remembered(piece).keyEvent(NamedHotKeyConfigurer.decode(deed.word(1)).getKeyStroke());
      case "move":
        return isAt(piece, deed, 1) ? move(piece, Map.getMapById(deed.word(4)), point(deed, 5)) : null;
      case "change":
        return piece == null ? null : change(piece, deed.word(1), deed.word(2));
      case "add":
        if (piece != null) throw new Stale();
        piece = module.createPiece(deed.word(1));
        piece.setId(deed.word(0));
        return done(new AddPiece(piece, deed.word(2)));
      case "remove":
        return piece == null ? null : done(new RemovePiece(piece));
      case "property":
        return set(deed.word(0), deed.word(1), deed.word(2));
      case "chat":
        return done(new Chatter.DisplayText(module.getChatter(), deed.word(0)));
      default:
        throw new IllegalArgumentException(deed.verb);
    }
  }

  private static Command move(GamePiece piece, Map map, Point to) {
    Command command = remembered(piece).prepareMove(new NullCommand(), true);
    command = command.append(map.placeOrMerge(piece, to));
    return piece.finishMove(command, true, true, true);
  }

  /** Only the traits in which the two states differ are set. */
  private static Command change(GamePiece piece, String from, String to) {
    String before = piece.getState();
    new ChangePiece(piece.getId(), from, to).execute();
    return new ChangePiece(piece.getId(), before, piece.getState());
  }

  private static Command set(String container, String name, String value) {
    MutableProperty.Impl property = MutableProperty.Impl.getAllProperties().stream()
        .filter(each -> name.equals(each.getName()) && container.equals(each.getParent().getMutablePropertiesContainerId()))
        .findFirst()
        .orElseThrow();
    return value.equals(property.getPropertyValue()) ? null : property.setPropertyValue(value);
  }

  /** A module's reports compare a piece with this. */
  private static GamePiece remembered(GamePiece piece) {
    piece.setProperty("snapshot", ((PropertyExporter) piece).getProperties());
    return piece;
  }

  private static Command done(Command command) {
    command.execute();
    return command;
  }

  private static boolean isAt(GamePiece piece, Line deed, int first) {
    if (piece == null) return false;
    if (deed.word(first).isEmpty()) return piece.getMap() == null;
    return piece.getMap() == Map.getMapById(deed.word(first)) && piece.getPosition().equals(point(deed, first + 1));
  }

  private static Point point(Line deed, int first) {
    return new Point(deed.number(first), deed.number(first + 1));
  }
}
