package vassalbridge;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** The few protected members of VASSAL that we need. */
final class Hidden {
  private Hidden() {}

  static Object get(Object owner, String name) {
    try {
      return field(owner.getClass(), name).get(owner);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static void set(Object owner, String name, Object value) {
    try {
      field(owner.getClass(), name).set(owner, value);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static Object call(Object owner, Class<?> declaring, String name, String... texts) {
    try {
      Method method = texts.length == 0 ? declaring.getDeclaredMethod(name) : declaring.getDeclaredMethod(name, String.class);
      method.setAccessible(true);
      return method.invoke(owner, (Object[]) texts);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static Field field(Class<?> type, String name) throws NoSuchFieldException {
    try {
      Field field = type.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException missing) {
      if (type.getSuperclass() == null) throw missing;
      return field(type.getSuperclass(), name);
    }
  }
}
