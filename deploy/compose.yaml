# In this folder:
#
#   echo DOMAIN=games.example.org > .env
#   docker compose up --detach --build
#   docker compose exec companion companion owner-link
#
# See docs/public-server.md.
name: paper-crown

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # which rotates its files

services:
  companion:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    environment:
      COMPANION_PUBLIC_URL: https://${DOMAIN:?put DOMAIN=games.example.org in deploy/.env}
      COMPANION_CLOSED: ${COMPANION_CLOSED:-yes}
      # Docker picks Caddy's address from these. This service publishes no port, so nobody outside
      # can reach it but through Caddy. Keep it so.
      COMPANION_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data

  caddy:
    <<: *service
    image: caddy:2
    cap_add: [NET_BIND_SERVICE]
    depends_on: [companion]
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
