package vassalbridge;

import VASSAL.build.GameModule;
import VASSAL.build.module.PlayerRoster;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.swing.JButton;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** Tells Python what happens, shows what it answers, and does what its buttons say. All on Swing's thread. */
final class Referee {
  private static final String PROTOCOL = "1";
  private static final int PATIENCE_MS = 10_000;

  private final GameModule module;
  private final Properties setup;
  private final Recorder recorder;
  private final Pointer pointer;
  private final Claim claim;
  private final Timer patience = new Timer(PATIENCE_MS, event -> trouble("slow"));
  /** The game so far, for a child that starts late or again. */
  private final List<Line> told = new ArrayList<>();

  private Panel panel;
  private Child child;
  /** Counts changes. Only an answer to the latest may be acted on. */
  private int serial;
  private boolean isAskDue;
  private boolean isNew;
  private String attention = "";

  Referee(GameModule module, Properties setup) {
    this.module = module;
    this.setup = setup;
    patience.setRepeats(false);
    recorder = new Recorder(module, this::record);
    pointer = new Pointer(this::tell);
    claim = new Claim(module);
    JButton open = Panel.button(setup.getProperty("title"), "referee.open");
    open.addActionListener(event -> {
      if (child == null) restart();
      panel().reveal();
    });
    module.getToolBar().add(open);
  }

  private Panel panel() {
    if (panel == null) panel = new Panel(module.getPlayerWindow(), setup.getProperty("title"), pointer);
    return panel;
  }

  private void record(Line line) {
    if (line.is("open") || line.is("close")) {
      told.clear();
      isNew = true;
    }
    told.add(line);
    if (line.is("open") && (child == null || !child.isAlive())) restart();
    else tell(line);
  }

  private void restart() {
    if (child != null) child.stop();
    show(View.saying(setup.getProperty("starting")));
    child = new Child(setup, this::answered, this::trouble);
    child.send(Line.of("module", PROTOCOL, module.getDataArchive().getName()));
    told.forEach(child::send);
    patience.stop();
    changed();
  }

  private void tell(Line line) {
    if (child == null) return;
    child.send(line);
    changed();
  }

  private void changed() {
    serial++;
    if (panel != null) panel.hold();
    if (!isAskDue) SwingUtilities.invokeLater(this::ask);
    isAskDue = true;
  }

  private void ask() {
    isAskDue = false;
    if (isNew) { // VASSAL notes where a file lies only after it has opened it.
      told.add(recorder.whereabouts());
      child.send(told.get(told.size() - 1));
      isNew = false;
    }
    if (!child.isAlive()) return;
    Object name = module.getPrefs().getValue(GameModule.REAL_NAME);
    child.send(Line.of("ask", serial, name, PlayerRoster.getMySide(), recorder.played(), recorder.total()));
    if (!patience.isRunning()) patience.start();
  }

  private void answered(View view) {
    if (view.serial != serial) return;
    patience.stop();
    show(view);
  }

  private void trouble(String kind) {
    patience.stop();
    show(View.trouble(setup.getProperty(kind), setup.getProperty("restart"), kind));
  }

  private void show(View view) {
    panel().show(view, deeds -> press(view, deeds));
    if (!view.attention.isEmpty() && !view.attention.equals(attention)) panel.reveal();
    if (view.serial == serial || !view.attention.isEmpty()) attention = view.attention;
  }

  private void press(View view, List<Line> deeds) {
    Line first = deeds.get(0);
    if (first.is("restart")) restart();
    else if (first.is("tell")) tell(first);
    else if (view.serial != serial) return;
    else if (first.is("say") || first.is("roll")) attempt(() -> deeds.forEach(deed -> Voice.use(module, deed)));
    else claim.then(() -> {
      if (view.serial == serial) attempt(() -> new Moves(module).make(deeds));
    });
  }

  /** After a failure Python reads the position anew, in case it had it wrong. */
  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | LinkageError | StackOverflowError failure) {
      recorder.begin();
      tell(Line.of("failed", failure instanceof Moves.Stale ? "stale" : "broken"));
    }
  }
}
