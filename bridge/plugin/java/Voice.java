package vassalbridge;

import VASSAL.build.AbstractToolbarItem;
import VASSAL.build.GameModule;
import VASSAL.build.module.Chatter;
import VASSAL.build.module.DiceButton;
import VASSAL.build.module.SpecialDiceButton;

/** Types a line, or rolls the module's own dice, as the player would. */
final class Voice {
  private Voice() {}

  static void use(GameModule module, Line deed) {
    if (deed.is("say")) {
      Chatter chat = module.getChatter();
      chat.send((String) Hidden.call(chat, Chatter.class, "formatChat", deed.word(0)));
    } else {
      roll(module, deed.word(0), deed.number(1));
    }
  }

  /** A count above 0 answers the button's question. */
  private static void roll(GameModule module, String name, int count) {
    AbstractToolbarItem dice = module.getAllDescendantComponentsOf(AbstractToolbarItem.class).stream()
        .filter(item -> item instanceof DiceButton || item instanceof SpecialDiceButton)
        .filter(item -> name.equals(item.getConfigureName()))
        .findFirst()
        .orElseThrow();
    if (count == 0) {
      dice.getLaunchButton().doClick(0);
    } else {
      dice.setAttribute("nDice", String.valueOf(count));
      Hidden.call(dice, DiceButton.class, "DR");
    }
  }
}
