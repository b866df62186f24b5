package vassalbridge;

import VASSAL.build.GameModule;
import VASSAL.command.Command;
import VASSAL.command.CommandEncoder;
import java.util.UUID;
import javax.swing.Timer;

/**
 * Online, both players may press at once. Each first sends a random token and waits, and the lowest goes ahead. No log
 * holds a token, and a VASSAL without the plugin ignores it.
 */
final class Claim implements CommandEncoder {
  private static final String PREFIX = "vassal-bridge-claim\t";
  private static final int WAIT_MS = 1000;
  private static final long HOLDS_NS = 3_000_000_000L;

  private final GameModule module;
  private String own;
  private long theirsAt = System.nanoTime() - HOLDS_NS;

  Claim(GameModule module) {
    this.module = module;
    module.addCommandEncoder(this);
  }

  void then(Runnable work) {
    if (!module.getServer().isConnected()) {
      work.run();
    } else if (own == null && !isTheirs()) {
      own = UUID.randomUUID().toString();
      module.getServer().sendToOthers(new Token(own));
      Timer wait = new Timer(WAIT_MS, event -> {
        own = null;
        if (!isTheirs()) work.run();
      });
      wait.setRepeats(false);
      wait.start();
    }
  }

  private boolean isTheirs() {
    return System.nanoTime() - theirsAt < HOLDS_NS;
  }

  @Override
  public Command decode(String text) {
    return text.startsWith(PREFIX) ? new Token(text.substring(PREFIX.length())) : null;
  }

  @Override
  public String encode(Command command) {
    return command instanceof Token ? PREFIX + ((Token) command).token : null;
  }

  private final class Token extends Command {
    private final String token;

    Token(String token) {
      this.token = token;
    }

    @Override
    protected void executeCommand() {
      if (own == null || token.compareTo(own) < 0) theirsAt = System.nanoTime();
    }

    @Override
    protected Command myUndoCommand() {
      return null;
    }

    @Override
    public boolean isLoggable() {
      return false;
    }
  }
}
