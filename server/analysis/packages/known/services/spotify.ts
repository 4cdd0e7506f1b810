import type { PackageFile } from "../../package-file";
import { signingIn } from "./common";

export const SPOTIFY: PackageFile = {
  title: "Spotify",
  packages: ["@spotify/web-api-ts-sdk", "spotify-web-api-node"],
  checkedWith: { "@spotify/web-api-ts-sdk": "1.2.0", "@types/spotify-web-api-node": "5.0.11" },
  rows: [
    {
      does: "harmless",
      calls: [
        "^{default,SpotifyApi}",
        "SpotifyApi.with*",
        "{set,reset}{Credentials,ClientId,ClientSecret,RedirectURI,AccessToken,RefreshToken}",
        "createAuthorizeURL",
      ],
    },
    signingIn(["{authenticate,clientCredentialsGrant,authorizationCodeGrant,refreshAccessToken}"]),
    {
      does: "read",
      calls: [
        "{get*,search*,containsMy*,isFollowing*,areFollowingPlaylist,saved*,hasSaved*}",
        "{profile,topItems,followedArtists,followsArtistsOrUsers}",
        "albums.tracks",
        "artists.albums",
        "shows.episodes",
        "playlists.playlists",
        "{topTracks,relatedArtists,audioFeatures,audioAnalysis,genreSeeds}",
      ],
    },
    {
      does: "write",
      calls: [
        "{createPlaylist,changePlaylistDetails,*PlaylistItems,add*To*,remove*From*,removeSaved*,*TracksInPlaylist}",
        "save{Albums,Audiobooks,Episodes,Shows,Tracks}",
        "{follow*,unfollow*}",
        "{play,pause,seek*,skipTo*,*Playback,setRepeat*,setShuffle,set*Volume,togglePlaybackShuffle}",
      ],
    },
  ],
};
