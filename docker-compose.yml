# Settings go into a file named .env beside this one: see docs/hosting.md.
name: kostky

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-kostky: &kostky
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # The whole file, so that Kostky can name a misspelled setting.
  env_file: [{path: .env, required: false}]
  environment:
    # These three describe the containers, whatever .env says.
    KOSTKY_BIND: 0.0.0.0:8000
    KOSTKY_DATA_DIR: /data
    KOSTKY_PROXY_COUNT: "1"
    DATABASE_URL: ${DATABASE_URL:-postgres://kostky:${POSTGRES_PASSWORD:-kostky}@db:5432/kostky}
    KOSTKY_SITE_URL: ${KOSTKY_SITE_URL:-}
    KOSTKY_SECRET_KEY: ${KOSTKY_SECRET_KEY:-}
    KOSTKY_STARTS_PER_HOUR: ${KOSTKY_STARTS_PER_HOUR:-}
    KOSTKY_HOLD_FLAGGED: ${KOSTKY_HOLD_FLAGGED:-}
    KOSTKY_CONTACT: ${KOSTKY_CONTACT:-}

services:
  # Compose reads .env by rules of its own. This stops the start unless Kostky reads the file the same way.
  settings:
    <<: *service
    build: .
    command: [python, -m, kostky_site.hosting.compose, /checkout/.env]
    restart: "no"
    env_file: [{path: .env, required: false}]
    # The file may be missing, or readable only by its owner. So root gets the folder, and no network.
    user: root
    network_mode: none
    volumes:
      - .:/checkout:ro

  db:
    <<: *service
    image: postgres:17
    # By default PostgreSQL logs a failing statement and its row, which may hold a game's secret.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: kostky
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-kostky}
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256m
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kostky]
      interval: 3s
      retries: 40

  migrate:
    <<: *kostky
    command: [kostky, migrate]
    restart: "no"
    volumes:
      - ./backups:/data/backups # For the copy that is saved before migrating.
    depends_on:
      settings: {condition: service_completed_successfully}
      backup-folder: {condition: service_completed_successfully}
      db: {condition: service_healthy}

  web:
    <<: *kostky
    command: [kostky, serve]
    scale: ${WEB_REPLICAS:-1}
    volumes:
      - data:/data # The replicas share the secret key that is generated here.
      - ./backups:/data/backups
    stop_grace_period: 25s
    depends_on:
      migrate: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      timeout: 10s

  proxy:
    <<: *service
    # The Caddyfile is built in, so `up --build` replaces the proxy whenever that file has changed.
    build: {context: deploy, dockerfile: proxy.Dockerfile}
    environment:
      KOSTKY_SITE_URL: ${KOSTKY_SITE_URL:-}
      HTTP_PORT: ${HTTP_PORT:-80}
      HTTPS_PORT: ${HTTPS_PORT:-443}
    ports:
      - ${HTTP_PORT:-80}:${HTTP_PORT:-80}
      - ${HTTPS_PORT:-443}:${HTTPS_PORT:-443}
      - ${HTTPS_PORT:-443}:${HTTPS_PORT:-443}/udp # HTTP/3
    volumes:
      - certificates:/data
    depends_on: [web]

  # Docker makes a missing folder for root alone. This hands it to the image's user.
  backup-folder:
    <<: *service
    image: caddy:2.11
    command: [chown, "1000:1000", /backups]
    restart: "no"
    volumes:
      - ./backups:/backups

  backup:
    <<: *kostky
    command: [sh, -c, "while true; do kostky backup --verbosity 0 --daily /backups; sleep 600; done"]
    volumes:
      - ./backups:/backups
    depends_on:
      migrate: {condition: service_completed_successfully}

networks:
  default:
    # Without it Docker relays IPv6 visitors over IPv4, and they all get the gateway's address.
    enable_ipv6: ${IPV6:-true}

volumes:
  database:
  data:
  certificates:
