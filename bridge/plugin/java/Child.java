package vassalbridge;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;

/** Python, as a child process. Swing's thread never waits for it. */
final class Child {
  private static final int LONGEST_ANSWER = 1 << 23;

  private final BlockingQueue<Line> outbox = new LinkedBlockingQueue<>();
  private final Consumer<View> onView;
  private final Consumer<String> onTrouble;
  private final Thread writer;
  private final Thread atExit = new Thread(this::kill);
  private volatile Process process;
  private volatile boolean isStopped;
  private int room;

  Child(Properties setup, Consumer<View> onView, Consumer<String> onTrouble) {
    this.onView = onView;
    this.onTrouble = onTrouble;
    Runtime.getRuntime().addShutdownHook(atExit);
    writer = background(() -> write(setup));
  }

  boolean isAlive() {
    return !isStopped;
  }

  void send(Line line) {
    if (!isStopped) outbox.add(line);
  }

  void stop() {
    isStopped = true;
    writer.interrupt();
    background(this::kill); // Closing a full pipe may block.
    Runtime.getRuntime().removeShutdownHook(atExit);
  }

  private void kill() {
    if (process == null) return;
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }

  private void write(Properties setup) {
    List<String> command = new ArrayList<>();
    while (setup.containsKey("command." + command.size())) command.add(setup.getProperty("command." + command.size()));
    try {
      process = new ProcessBuilder(command)
          .directory(new File(setup.getProperty("folder")))
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start();
    } catch (IOException | RuntimeException failure) {
      fail("missing");
      return;
    }
    background(this::read);
    try (OutputStream out = process.getOutputStream()) {
      while (!isStopped) {
        out.write((outbox.take() + "\n").getBytes(US_ASCII));
        if (outbox.isEmpty()) out.flush();
      }
    } catch (IOException | InterruptedException ended) {
      // The reader tells why.
    }
    if (isStopped) kill();
  }

  private void read() {
    try (InputStream in = new BufferedInputStream(process.getInputStream())) {
      while (!isStopped) {
        room = LONGEST_ANSWER;
        View view = View.begunBy(next(in));
        for (Line line = next(in); !line.is("end"); line = next(in)) view.add(line);
        SwingUtilities.invokeAndWait(() -> { // Waiting keeps a flood of answers from burying Swing.
          if (!isStopped) onView.accept(view);
        });
      }
    } catch (IOException | InterruptedException ended) {
      fail("stopped");
    } catch (IllegalArgumentException | java.lang.reflect.InvocationTargetException nonsense) {
      fail("nonsense");
    }
  }

  private Line next(InputStream in) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int letter = in.read(); letter != '\n'; letter = in.read()) {
      if (letter < 0) throw new EOFException();
      if (room-- == 0) throw new IllegalArgumentException("too long");
      text.append((char) letter);
    }
    return Line.parse(text.toString());
  }

  private void fail(String kind) {
    SwingUtilities.invokeLater(() -> {
      if (isStopped) return;
      stop();
      onTrouble.accept(kind);
    });
  }

  private static Thread background(Runnable work) {
    Thread thread = new Thread(work, "vassal-bridge");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
