package dev.shareledger.ledger.format;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.shareledger.domain.value.Sparse;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.module.SimpleModule;

/**
 * Makes reading fail when a domain record lacks a field that is not {@code @Nullable}. Jackson
 * would pass null, which would surface much later and far from the event that caused it. A {@link
 * Sparse} field is left out while it is empty, and read back as that.
 */
final class RequiredFields extends NopAnnotationIntrospector {
  private static final long serialVersionUID = 1;
  private static final String DOMAIN = "dev.shareledger.domain.";

  static JacksonModule module() {
    return new SimpleModule("required-fields") {
      private static final long serialVersionUID = 1;

      @Override
      public void setupModule(SetupContext context) {
        context.insertAnnotationIntrospector(new RequiredFields());
      }
    };
  }

  @Override
  public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
    if (member.hasAnnotation(Sparse.class)) {
      return JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
    }
    return member instanceof AnnotatedParameter parameter && isRequired(parameter)
        ? JsonSetter.Value.forValueNulls(Nulls.FAIL)
        : JsonSetter.Value.empty();
  }

  @Override
  public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated member) {
    if (!member.hasAnnotation(Sparse.class)) {
      return JsonInclude.Value.empty();
    }
    return JsonInclude.Value.empty()
        .withValueInclusion(
            member.getRawType().isPrimitive()
                ? JsonInclude.Include.NON_DEFAULT
                : JsonInclude.Include.NON_EMPTY);
  }

  private static boolean isRequired(AnnotatedParameter parameter) {
    Class<?> owner = parameter.getDeclaringClass();
    if (!owner.isRecord() || !owner.getName().startsWith(DOMAIN)) {
      return false;
    }
    RecordComponent[] fields = owner.getRecordComponents();
    return parameter.getOwner().getParameterCount() == fields.length
        && !fields[parameter.getIndex()].getAnnotatedType().isAnnotationPresent(Nullable.class);
  }
}
