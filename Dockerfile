# One image for the three services, `migrate` and the command line.

FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -Dmaven.test.skip=true -Ddist.skipArchive=true -pl tools/dist -am package \
 && mv "tools/dist/target/$(cat tools/dist/target/complete)" /shareledger \
 && rm -r /shareledger/lib/dev /shareledger/lib/bench

FROM eclipse-temurin:17-jre
COPY --from=build /shareledger /opt/shareledger
ENV PATH=/opt/shareledger:$PATH \
    SHARELEDGER_ADDRESS=0.0.0.0
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["/opt/shareledger/shareledger"]
CMD ["--help"]
