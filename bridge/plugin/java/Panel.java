package vassalbridge;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.GridLayout;
import java.awt.Insets;
import java.awt.Rectangle;
import java.awt.event.ComponentAdapter;
import java.awt.event.ComponentEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingConstants;
import javax.swing.text.DefaultCaret;

/** Draws a view. No text is ever read as HTML. */
final class Panel {
  static final Color MARK = new Color(0xE0D9480F, true);
  private static final Color INK = new Color(0x1F2933), ASIDE = new Color(0x5F6B76), ACCENT = new Color(0x1C5D99);
  private static final Color WASH = new Color(0xF1F4F7), PICKED = new Color(0xD8E8F8), EDGE = new Color(0xC5CED6);
  private static final int WIDTH = 390, HEIGHT = 660, MARGIN = 12;

  private final JDialog window;
  private final Pointer pointer;
  private final JPanel footer = new JPanel(new GridLayout(0, 1, 0, 6));
  private final JPanel column = new JPanel(new GridBagLayout()) {
    @Override
    public Dimension getPreferredSize() { // As wide as the window, so that text wraps.
      return new Dimension(0, super.getPreferredSize().height);
    }
  };
  private final List<JButton> acting = new ArrayList<>();

  Panel(JFrame owner, String title, Pointer pointer) {
    this.pointer = pointer;
    window = new JDialog(owner, title);
    window.setName("referee.panel");
    window.setAutoRequestFocus(false);
    JScrollPane scroll = new JScrollPane(column, JScrollPane.VERTICAL_SCROLLBAR_AS_NEEDED, JScrollPane.HORIZONTAL_SCROLLBAR_NEVER);
    scroll.setBorder(null);
    scroll.getVerticalScrollBar().setUnitIncrement(16);
    column.setBackground(Color.WHITE);
    footer.setBackground(WASH);
    footer.setBorder(BorderFactory.createEmptyBorder(8, MARGIN, 8, MARGIN));
    window.add(scroll);
    window.add(footer, BorderLayout.SOUTH);
    Rectangle screen = owner.getGraphicsConfiguration().getBounds();
    window.setBounds(screen.x + screen.width - WIDTH - 30, screen.y + 70, WIDTH, Math.min(HEIGHT, screen.height - 130));
    window.addComponentListener(new ComponentAdapter() {
      @Override
      public void componentHidden(ComponentEvent event) {
        pointer.setShown(false);
      }
    });
  }

  void reveal() {
    if (!window.isVisible()) window.setVisible(true);
    pointer.setShown(true);
  }

  /** Until the next view, since this one may be stale. */
  void hold() {
    acting.forEach(button -> button.setEnabled(false));
  }

  void show(View view, Consumer<List<Line>> onPress) {
    column.removeAll();
    footer.removeAll();
    acting.clear();
    List<Line> marks = new ArrayList<>();
    JPanel choices = null;
    for (View.Row row : view.rows) {
      Line line = row.line;
      if (!line.is("choice")) choices = null;
      if (line.is("mark")) marks.add(line);
      else if (line.is("text")) put(text(line.word(0), line.word(1)), line.word(0).equals("title") ? 12 : line.word(0).equals("heading") ? 10 : 3);
      else if (line.is("pair")) put(beside(text(line.word(0), line.word(1)), label(line.word(2), Font.BOLD)), 1);
      else if (line.is("bar")) put(bar(line), 1);
      else if (line.is("option")) put(wired(option(line), row, onPress), 3);
      else if (line.is("button")) footer.add(wired(action(line), row, onPress));
      else {
        if (choices == null) put(choices = clear(new JPanel(new GridLayout(0, 2, 4, 4))), 3);
        choices.add(wired(flat(button(line.word(1), "referee.choice " + line.word(1)), line.word(0)), row, onPress));
      }
    }
    GridBagConstraints rest = new GridBagConstraints();
    rest.gridx = 0;
    rest.weighty = 1;
    column.add(clear(new JPanel()), rest);
    footer.setVisible(footer.getComponentCount() > 0);
    pointer.mark(marks);
    window.revalidate();
    window.repaint();
  }

  static JButton button(String text, String name) {
    JButton button = new JButton();
    button.putClientProperty("html.disable", true);
    button.setText(text);
    button.setName(name);
    return button;
  }

  private JButton wired(JButton button, View.Row row, Consumer<List<Line>> onPress) {
    button.setEnabled(!row.deeds.isEmpty());
    button.addActionListener(event -> onPress.accept(row.deeds));
    if (row.deeds.stream().anyMatch(deed -> !deed.is("tell") && !deed.is("restart"))) acting.add(button);
    return button;
  }

  private void put(JComponent part, int gap) {
    GridBagConstraints place = new GridBagConstraints();
    place.gridx = 0;
    place.weightx = 1;
    place.fill = GridBagConstraints.HORIZONTAL;
    place.insets = new Insets(gap, MARGIN, 0, MARGIN);
    column.add(part, place);
  }

  private JTextArea text(String style, String words) {
    JTextArea area = new JTextArea() {
      @Override
      public Dimension getMinimumSize() {
        return new Dimension(0, getPreferredSize().height);
      }
    };
    ((DefaultCaret) area.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    area.setText(words);
    area.setEditable(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setBorder(null);
    boolean isBold = List.of("title", "heading", "strong", "good").contains(style);
    area.setFont(font(isBold ? Font.BOLD : Font.PLAIN, style.equals("title") ? 16 : List.of("aside", "heading").contains(style) ? 12 : 13));
    area.setForeground(colour(style));
    area.setBackground(Color.WHITE);
    area.setSize(window.getWidth() - 4 * MARGIN, Short.MAX_VALUE);
    return area;
  }

  private static Color colour(String style) {
    switch (style) {
      case "good": return new Color(0x1B6E3C);
      case "bad": return new Color(0xB3261E);
      case "doubt": return new Color(0x8A5A00);
      case "aside": case "heading": return ASIDE;
      default: return INK;
    }
  }

  private static JButton option(Line line) {
    JButton button = flat(button("", "referee.option " + line.word(1)), line.word(0));
    button.getAccessibleContext().setAccessibleName(line.word(1) + ", " + line.word(2));
    JLabel figures = label(line.word(2), Font.PLAIN);
    figures.setForeground(ASIDE);
    figures.setFont(font(Font.PLAIN, 12));
    button.setLayout(new GridLayout(2, 1));
    button.add(label(line.word(1), Font.BOLD));
    button.add(figures);
    return button;
  }

  private static JButton action(Line line) {
    JButton button = flat(button(line.word(1), line.word(0)), "");
    button.setFont(font(Font.BOLD, 14));
    button.setPreferredSize(new Dimension(0, 36));
    if (line.word(2).equals("first")) {
      button.setForeground(Color.WHITE);
      button.addPropertyChangeListener("enabled", event -> button.setBackground(button.isEnabled() ? ACCENT : WASH));
      button.setBackground(ACCENT);
    }
    return button;
  }

  private static JButton flat(JButton button, String state) {
    boolean isPicked = state.equals("picked");
    button.setUI(new javax.swing.plaf.basic.BasicButtonUI());
    button.setOpaque(true);
    button.setFont(font(isPicked ? Font.BOLD : Font.PLAIN, 13));
    button.setForeground(INK);
    button.setBackground(isPicked ? PICKED : WASH);
    button.setBorder(BorderFactory.createCompoundBorder(
        BorderFactory.createLineBorder(isPicked ? ACCENT : EDGE), BorderFactory.createEmptyBorder(3, 8, 3, 8)));
    return button;
  }

  /** Its length is given in thousandths. */
  private static JComponent bar(Line line) {
    JLabel name = label(line.word(0), Font.PLAIN), figure = label(line.word(2), Font.PLAIN);
    name.setPreferredSize(new Dimension(24, 16));
    figure.setPreferredSize(new Dimension(130, 16));
    figure.setHorizontalAlignment(SwingConstants.RIGHT);
    JPanel row = beside(new JComponent() {
      @Override
      protected void paintComponent(Graphics pen) {
        pen.setColor(ACCENT);
        pen.fillRect(0, 3, Math.max(1, getWidth() * line.number(1) / 1000), getHeight() - 6);
      }
    }, figure);
    row.add(name, BorderLayout.WEST);
    return row;
  }

  private static JPanel beside(Component left, JLabel right) {
    JPanel row = clear(new JPanel(new BorderLayout(8, 0)));
    right.setVerticalAlignment(SwingConstants.TOP);
    row.add(left);
    row.add(right, BorderLayout.EAST);
    return row;
  }

  private static JLabel label(String text, int weight) {
    JLabel label = new JLabel();
    label.putClientProperty("html.disable", true);
    label.setText(text);
    label.setFont(font(weight, 13));
    label.setForeground(INK);
    return label;
  }

  private static JPanel clear(JPanel panel) {
    panel.setOpaque(false);
    return panel;
  }

  private static Font font(int weight, int size) {
    return new Font(Font.SANS_SERIF, weight, size);
  }
}
