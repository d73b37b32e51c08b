package dev.shareledger.web.http;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * Finds a route among those with the request's method and number of segments, where Spring tries
 * every route. Unless exactly one of them matches, Spring decides as usual.
 */
public final class RouteIndex extends RequestMappingHandlerMapping {
  private record Shape(String method, int segments) {}

  private record Route(RequestMappingInfo mapping, HandlerMethod handler) {}

  private volatile Map<Shape, List<Route>> routes = Map.of();

  @Override
  protected void handlerMethodsInitialized(Map<RequestMappingInfo, HandlerMethod> all) {
    super.handlerMethodsInitialized(all);
    Map<Shape, List<Route>> index = new HashMap<>();
    all.forEach(
        (mapping, handler) -> {
          for (RequestMethod method : mapping.getMethodsCondition().getMethods()) {
            mapping.getPatternValues().stream()
                // These match any number of segments, and Spring prefers every other pattern to
                // them.
                .filter(pattern -> !pattern.contains("**") && !pattern.contains("{*"))
                .map(pattern -> new Shape(method.name(), segments(pattern)))
                .distinct()
                .forEach(
                    shape ->
                        index
                            .computeIfAbsent(shape, unused -> new ArrayList<>())
                            .add(new Route(mapping, handler)));
          }
        });
    boolean allNameTheirMethods =
        all.keySet().stream().noneMatch(mapping -> mapping.getMethodsCondition().isEmpty());
    routes = allNameTheirMethods ? index : Map.of();
  }

  @Override
  protected @Nullable HandlerMethod lookupHandlerMethod(String path, HttpServletRequest request)
      throws Exception {
    Route found = null;
    for (Route route :
        routes.getOrDefault(new Shape(request.getMethod(), segments(path)), List.of())) {
      RequestMappingInfo match = route.mapping().getMatchingCondition(request);
      if (match != null && found != null) {
        return super.lookupHandlerMethod(path, request);
      } else if (match != null) {
        found = new Route(match, route.handler());
      }
    }
    if (found == null) {
      return super.lookupHandlerMethod(path, request);
    }
    request.setAttribute(BEST_MATCHING_HANDLER_ATTRIBUTE, found.handler());
    handleMatch(found.mapping(), path, request);
    return found.handler();
  }

  private static int segments(String path) {
    int count = 0;
    for (int at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) {
      count++;
    }
    return count;
  }
}
