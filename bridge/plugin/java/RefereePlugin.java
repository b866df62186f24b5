package vassalbridge;

import VASSAL.build.GameModule;
import VASSAL.build.module.ModuleExtension;
import VASSAL.build.module.Plugin;
import VASSAL.tools.ArchiveWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** What VASSAL loads, for every module. */
public class RefereePlugin extends Plugin {
  private static final String SETUP = "vassal-bridge.properties";

  @Override
  public void init() {
    GameModule module = GameModule.getGameModule();
    // Left in the module, a plugin is named in every save, and an opponent without it is warned.
    module.remove(this);
    for (ModuleExtension extension : module.getComponentsOf(ModuleExtension.class)) {
      try (InputStream in = extension.getDataArchive().getArchive().getInputStream(SETUP)) {
        module.getGameState().removeGameComponent(extension);
        module.remove(extension);
        Properties setup = new Properties();
        setup.load(in);
        if (!(module.getDataArchive() instanceof ArchiveWriter)) new Referee(module, setup);
      } catch (IOException anothers) {
        continue;
      }
    }
  }
}
