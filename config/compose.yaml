# GeoServer's official image with the plugin. Untested: no container engine has run this file.
#
#   mvn package
#   DATASETS=/path/to/datasets GEOSERVER_PASSWORD=... docker compose -f config/compose.yaml up
#   inlay publish /datasets/buildings --geoserver http://localhost:8080/geoserver
services:
  geoserver:
    image: docker.osgeo.org/geoserver:2.28.0
    ports:
      - "127.0.0.1:8080:8080"
    environment:
      SKIP_DEMO_DATA: "true"
      EXTRA_JAVA_OPTS: -Xms1g -Xmx4g
      GEOSERVER_ADMIN_USER: admin
      GEOSERVER_ADMIN_PASSWORD: ${GEOSERVER_PASSWORD:?choose a password for the administrator}
    volumes:
      - ../geoparquet-datastore/target/inlay-geoserver-0.1.0.jar:/opt/additional_libs/inlay-geoserver.jar:ro
      - ${DATASETS:?name the folder that holds your datasets}:/datasets:ro
      - catalog:/opt/geoserver_data

volumes:
  catalog:
