# From the repository root: docker build -f deploy/Dockerfile -t lexstream .
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -pl streams-app -am package

FROM eclipse-temurin:25-jre
RUN useradd --uid 10001 --user-group --no-create-home lexstream \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /source/streams-app/target/lib/*.jar /source/streams-app/target/lib/wordnet.cache /opt/lexstream/lib/
COPY lexstream deploy/entrypoint.sh /opt/lexstream/bin/
# Creates the AOT caches, which the unprivileged user could not write.
RUN /opt/lexstream/bin/lexstream --version
COPY deploy/image.properties /opt/lexstream/
ENV PATH=/opt/lexstream/bin:$PATH \
    LEXSTREAM_CONFIG=/opt/lexstream/image.properties \
    LEXSTREAM_DATA=/data/lexicon
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080 9092
ENTRYPOINT ["entrypoint.sh"]
CMD ["run", "--port", "8080", "--set", "http.host=0.0.0.0"]
