# The service, Valkey and workers. docs/workers.md explains them.
#   EQUILIBRIST_TOKEN=choose-a-token docker compose up --build --scale worker=4
x-equilibrist: &equilibrist
  build: .
  init: true
  restart: unless-stopped
  depends_on: [valkey]

x-environment: &environment
  EQUILIBRIST_REDIS: redis://valkey:6379
  EQUILIBRIST_SIMULATORS: /simulators

services:
  service:
    <<: *equilibrist
    environment:
      <<: *environment
      EQUILIBRIST_TOKEN: ${EQUILIBRIST_TOKEN:?set it to the token that requests must carry}
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - data:/data
      - ${SIMULATORS:-./examples/simulators}:/simulators:ro

  worker:
    <<: *equilibrist
    command: [worker]
    environment: *environment
    volumes:
      - ${SIMULATORS:-./examples/simulators}:/simulators:ro
    healthcheck:
      disable: true
    deploy:
      replicas: 2

  # Only the other containers can reach it. It holds nothing that must survive a restart.
  valkey:
    image: valkey/valkey:8-alpine
    command: [valkey-server, --save, "", --appendonly, "no"]
    restart: unless-stopped

volumes:
  data:
