package vassalbridge;

import VASSAL.build.GameModule;
import VASSAL.build.module.BasicLogger;
import VASSAL.build.module.GameComponent;
import VASSAL.command.Command;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.SwingUtilities;

/** Passes on each position that a game or a log starts from, and each step as VASSAL logs it. */
final class Recorder implements GameComponent {
  private final GameModule module;
  private final BasicLogger logger;
  private final Consumer<Line> listener;

  Recorder(GameModule module, Consumer<Line> listener) {
    this.module = module;
    this.listener = listener;
    logger = module.getBasicLogger();
    module.getGameState().addGameComponent(this);
    // The logger has no listeners, but every step goes into this list, whether or not a logfile is begun.
    Hidden.set(logger, "logOutput", new Steps());
  }

  @Override
  public void setup(boolean isStarting) {
    pass(() -> isStarting ? Line.of("open", position(), module.getGameFile()) : Line.of("close"));
  }

  @Override
  public Command getRestoreCommand() {
    return null;
  }

  void begin() {
    File file = (File) Hidden.get(logger, "outputFile");
    pass(() -> Line.of("begin", position(), file));
  }

  /** The folder of VASSAL's file dialog, and the games that were opened, the latest last. */
  Line whereabouts() {
    List<Object> paths = new ArrayList<>();
    paths.add(module.getGameState().getSavedGameDirectoryPreference().getValue());
    Object recent = module.getPrefs().getValue(GameModule.RECENT_GAMES);
    if (recent instanceof String[]) Collections.addAll(paths, (String[]) recent);
    return Line.of("near", paths.toArray());
  }

  int played() {
    return (Integer) Hidden.get(logger, "nextInput");
  }

  int total() {
    return input().size();
  }

  private List<?> input() {
    return (List<?>) Hidden.get(logger, "logInput");
  }

  private String position() {
    return module.encode(module.getGameState().getRestoreCommand());
  }

  /** Nothing that goes wrong here may reach the logger. */
  private void pass(Supplier<Line> making) {
    try {
      Line line = making.get();
      if (SwingUtilities.isEventDispatchThread()) listener.accept(line);
      else SwingUtilities.invokeLater(() -> listener.accept(line));
    } catch (RuntimeException | LinkageError failure) {
      failure.printStackTrace();
    }
  }

  private final class Steps extends ArrayList<Command> {
    private static final long serialVersionUID = 1L;

    /** Encoded at once: End Logfile takes the commands apart. */
    @Override
    public boolean add(Command step) {
      super.add(step);
      pass(() -> {
        boolean isReplayed = played() > 0 && played() <= total() && input().get(played() - 1) == step;
        return Line.of("step", isReplayed ? played() : size(), isReplayed, module.encode(step));
      });
      return true;
    }

    @Override
    public void clear() {
      super.clear();
      if (logger.isLogging()) begin();
    }
  }
}
