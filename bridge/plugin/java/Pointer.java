package vassalbridge;

import VASSAL.build.module.Map;
import VASSAL.build.module.map.Drawable;
import VASSAL.counters.GamePiece;
import VASSAL.counters.KeyBuffer;
import java.awt.BasicStroke;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Point;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;

/** Passes on clicks on the maps, and draws a line from each marked place to the last. */
final class Pointer implements Drawable {
  private static final int RING = 30;

  private final Consumer<Line> listener;
  private List<Line> marks = List.of();
  private boolean isShown;

  Pointer(Consumer<Line> listener) {
    this.listener = listener;
    for (Map map : Map.getMapList()) {
      map.addDrawComponent(this);
      map.addLocalMouseListener(new MouseAdapter() {
        @Override
        public void mouseReleased(MouseEvent click) {
          if (isShown && SwingUtilities.isLeftMouseButton(click)) clicked(map, click.getPoint());
        }
      });
    }
  }

  void mark(List<Line> marks) {
    if (!(marks.isEmpty() && this.marks.isEmpty())) Map.getMapList().forEach(Map::repaint);
    this.marks = marks;
  }

  void setShown(boolean isShown) {
    this.isShown = isShown;
    mark(marks);
  }

  private void clicked(Map map, Point at) {
    List<Object> words = new ArrayList<>(List.of(map.getIdentifier(), at.x, at.y));
    for (GamePiece selected : KeyBuffer.getBuffer().asList()) words.add(selected.getId());
    listener.accept(Line.of("click", words.toArray()));
  }

  @Override
  public void draw(Graphics graphics, Map map) {
    if (!isShown || marks.isEmpty()) return;
    Graphics2D pen = (Graphics2D) graphics.create();
    double scale = pen.getDeviceConfiguration().getDefaultTransform().getScaleX();
    pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    pen.setStroke(new BasicStroke((float) (3 * scale), BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
    pen.setColor(Panel.MARK);
    Point target = null;
    for (int index = marks.size() - 1; index >= 0; index--) {
      Line mark = marks.get(index);
      if (Map.getMapById(mark.word(0)) != map) break;
      Point at = map.mapToDrawing(new Point(mark.number(1), mark.number(2)), scale);
      int ring = (int) (RING * scale);
      if (target == null) {
        target = at;
        pen.drawOval(at.x - ring, at.y - ring, 2 * ring, 2 * ring);
      } else {
        double share = Math.min(1, ring / at.distance(target));
        pen.drawLine(at.x, at.y, (int) (target.x + share * (at.x - target.x)), (int) (target.y + share * (at.y - target.y)));
      }
    }
    pen.dispose();
  }

  @Override
  public boolean drawAboveCounters() {
    return true;
  }
}
