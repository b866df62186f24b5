package vassalbridge;

import VASSAL.build.GameModule;
import VASSAL.build.module.GameState;
import VASSAL.build.module.properties.MutableProperty;
import VASSAL.command.RemovePiece;
import VASSAL.counters.GamePiece;
import VASSAL.counters.Stack;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Map;

/** Every piece and property. Undo commands would not do: a move that fails halfway gives none. */
final class Snapshot {
  private final GameState game;
  private final Map<GamePiece, String> pieces = new IdentityHashMap<>();
  private final Map<MutableProperty.Impl, String> properties = new IdentityHashMap<>();

  Snapshot(GameModule module) {
    game = module.getGameState();
    game.getAllPieces().forEach(piece -> pieces.put(piece, piece.getState()));
    MutableProperty.Impl.getAllProperties().forEach(property -> properties.put(property, property.getPropertyValue()));
  }

  void restore() {
    for (GamePiece piece : new ArrayList<>(game.getAllPieces())) {
      if (!pieces.containsKey(piece)) remove(piece);
    }
    for (GamePiece piece : pieces.keySet()) {
      if (game.getPieceForId(piece.getId()) != piece) game.addPiece(piece);
    }
    pieces.forEach((piece, state) -> {
      if (piece instanceof Stack || state.equals(piece.getState())) return;
      if (piece.getParent() != null) piece.getParent().remove(piece);
      piece.setState(state);
      if (piece.getMap() != null) piece.getMap().addPiece(piece);
    });
    pieces.forEach((stack, state) -> { // Last, since they take in their members.
      if (stack instanceof Stack && !state.equals(stack.getState())) stack.setState(state);
    });
    properties.forEach((property, value) -> {
      if (!value.equals(property.getPropertyValue())) property.setPropertyValue(value);
    });
  }

  private void remove(GamePiece piece) {
    if (piece instanceof Stack) ((Stack) piece).asList().forEach(((Stack) piece)::remove);
    new RemovePiece(piece).execute();
  }
}
