FROM caddy:2.11

COPY Caddyfile /etc/caddy/Caddyfile
COPY start-proxy /usr/local/bin/
CMD ["start-proxy", "caddy", "run", "--config", "/etc/caddy/Caddyfile"]
