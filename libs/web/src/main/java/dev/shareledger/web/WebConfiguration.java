package dev.shareledger.web;

import dev.shareledger.store.DatabaseSettings;
import dev.shareledger.web.auth.OwnSignIn;
import dev.shareledger.web.auth.SignInFilter;
import dev.shareledger.web.auth.Tokens;
import dev.shareledger.web.docs.DocsController;
import dev.shareledger.web.http.AdmissionFilter;
import dev.shareledger.web.http.RouteIndex;
import dev.shareledger.web.problem.ProblemAdvice;
import dev.shareledger.web.problem.ProblemValve;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.Filter;
import java.util.List;
import org.apache.catalina.core.StandardHost;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.web.filter.RequestContextFilter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/**
 * What every service has. Spring's observations cost a tenth of a command, so timers replace them.
 */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration(
    exclude = {WebMvcObservationAutoConfiguration.class, ErrorMvcAutoConfiguration.class})
@Import({ProblemAdvice.class, DocsController.class})
class WebConfiguration {
  // Below server.tomcat.threads.max.
  private static final int MAX_REQUESTS = 900;

  @Bean
  Settings settings(Environment environment) {
    return new Settings(environment);
  }

  @Bean
  Databases database(Settings settings, MeterRegistry meters) {
    return new Databases(settings.bind("database", DatabaseSettings.class), meters);
  }

  @Bean
  FilterRegistrationBean<Filter> admission(MeterRegistry meters) {
    return filter(new AdmissionFilter(meters, MAX_REQUESTS), 1);
  }

  @Bean
  Tokens bearerTokens(Settings settings) {
    return new Tokens(settings.auth());
  }

  @Bean
  FilterRegistrationBean<Filter> signIn(Tokens tokens, ObjectProvider<OwnSignIn> others) {
    List<OwnSignIn> own = others.stream().toList();
    return filter(
        new SignInFilter(
            tokens,
            path ->
                DocsController.PATHS.contains(path)
                    || own.stream().anyMatch(each -> each.covers(path))),
        2);
  }

  /** Only takes the place of Spring's, since nothing reads the request from its thread. */
  @Bean
  FilterRegistrationBean<RequestContextFilter> noRequestContext() {
    FilterRegistrationBean<RequestContextFilter> registration =
        new FilterRegistrationBean<>(new RequestContextFilter());
    registration.setEnabled(false);
    return registration;
  }

  @Bean
  WebMvcRegistrations routeIndex() {
    return new WebMvcRegistrations() {
      @Override
      public RequestMappingHandlerMapping getRequestMappingHandlerMapping() {
        return new RouteIndex();
      }
    };
  }

  private static FilterRegistrationBean<Filter> filter(Filter filter, int order) {
    FilterRegistrationBean<Filter> registration = new FilterRegistrationBean<>(filter);
    registration.setOrder(order);
    return registration;
  }

  @Bean
  WebServerFactoryCustomizer<TomcatServletWebServerFactory> problemReports() {
    return factory ->
        factory.addContextCustomizers(
            context -> {
              StandardHost host = (StandardHost) context.getParent();
              host.setErrorReportValveClass(ProblemValve.class.getName());
              host.getPipeline().addValve(new ProblemValve());
            });
  }
}
